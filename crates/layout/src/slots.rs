//! Tables with a row for each node.

/// Lengthens `table` to `count` rows, leaving at most an eighth spare. Doubling would waste more memory
/// than the rest of layout uses.
pub(crate) fn grow<T: Default>(table: &mut Vec<T>, count: usize) {
    if count > table.capacity() {
        table.reserve_exact((count - table.len()).max(table.len() / 8));
    }
    table.resize_with(count.max(table.len()), T::default);
}
