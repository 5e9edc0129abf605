//! Copying state into the memory of an earlier copy.

/// Implements `Clone` with a `clone_from` that keeps each field's allocation, which the derived one does not.
macro_rules! reusing_clone {
    ($type:ty { $($field:ident),* $(,)? }) => {
        impl Clone for $type {
            fn clone(&self) -> Self {
                Self { $($field: self.$field.clone()),* }
            }

            #[inline]
            fn clone_from(&mut self, source: &Self) {
                $(self.$field.clone_from(&source.$field);)*
            }
        }
    };
}
pub(crate) use reusing_clone;
