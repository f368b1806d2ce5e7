//! Vectors whose allocation may fail.

use crate::Error;

/// Makes `items` hold `count` copies of `item`, or fails if there is no memory for them.
pub(crate) fn refill<T: Clone>(items: &mut Vec<T>, count: usize, item: T) -> Result<(), Error> {
    items.clear();
    items.try_reserve_exact(count)?;
    items.resize(count, item);
    Ok(())
}

/// `vec![zero; count]`, whose pages cost nothing until they are used; or an error if there is no memory.
pub(crate) fn zeroed<T: Clone>(count: usize, zero: T) -> Result<Vec<T>, Error> {
    gridbreak_core::guard::try_allocate::<T>(count)?;
    Ok(vec![zero; count])
}

/// Collects `items`.
///
/// # Errors
/// If there is no memory for them.
#[inline]
pub fn collect<T>(items: impl ExactSizeIterator<Item = T>) -> Result<Vec<T>, Error> {
    let mut all = Vec::new();
    all.try_reserve_exact(items.len())?;
    all.extend(items);
    Ok(all)
}
