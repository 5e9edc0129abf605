//! Copying state into the memory of an earlier copy.

/// Implements `Clone` with a `clone_from` that keeps each field's allocation, which the derived one does not.
/// `lists` hold nothing worth reusing. Most are empty, and the others take one copy where their own `clone_from` takes
/// two.
macro_rules! reusing_clone {
    ($type:ty { $($field:ident),* } lists { $($list:ident),* }) => {
        impl Clone for $type {
            fn clone(&self) -> Self {
                Self { $($field: self.$field.clone(),)* $($list: self.$list.clone()),* }
            }

            #[inline]
            fn clone_from(&mut self, source: &Self) {
                $(self.$field.clone_from(&source.$field);)*
                $(if !(self.$list.is_empty() && source.$list.is_empty()) {
                    $crate::world::out_of_line(|| {
                        self.$list.clear();
                        self.$list.extend_from_slice(&source.$list);
                    });
                })*
            }
        }
    };
}
pub(crate) use reusing_clone;

/// Keeps code that seldom runs from lying between code that does, where it would crowd the processor's cache.
#[inline(never)]
pub fn out_of_line(work: impl FnOnce()) {
    work();
}
