// The engine without types. This file needs only .NET Standard 2.1 and the library roguewright_ffi, so it can be used alone.

using System;
using System.Runtime.InteropServices;
using System.Text;

/// <summary>One game, and at most one run of it. Use it from one thread at a time.</summary>
public sealed class RoguewrightHost : SafeHandle
{
    const string Library = "roguewright_ffi";

    [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
    static extern IntPtr roguewright_new();

    [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
    static extern IntPtr roguewright_call(RoguewrightHost host, byte[] request);

    [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
    static extern void roguewright_free(IntPtr host);

    public RoguewrightHost() : base(IntPtr.Zero, true)
    {
        SetHandle(roguewright_new());
    }

    public override bool IsInvalid => handle == IntPtr.Zero;

    /// <summary>The response to a request. Both are JSON, and a fault is a response too.</summary>
    public string Send(string request)
    {
        // The response is the host's own memory, so it is copied and not freed.
        string response = Marshal.PtrToStringUTF8(roguewright_call(this, Encoding.UTF8.GetBytes(request + "\0")));
        GC.KeepAlive(this);
        return response;
    }

    protected override bool ReleaseHandle()
    {
        roguewright_free(handle);
        return true;
    }
}
