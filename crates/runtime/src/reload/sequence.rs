//! Comparing the order of two lists.

/// How far an alignment may stray from the paths that the lists' lengths force.
const SLACK: usize = 8;
const MAX_CELLS: usize = 1 << 20;

/// The pairs of positions, in the order of both lists, whose scores have the highest sum. No pair scores zero.
///
/// Lists too long and unlike for that are paired by position.
pub(super) fn align([old, new]: [usize; 2], score: impl Fn(usize, usize) -> u32) -> Vec<(usize, usize)> {
    let first_column = |row: usize| row.saturating_sub(old.saturating_sub(new) + SLACK);
    let width = new.min(old.abs_diff(new) + 2 * SLACK + 1);
    if old.saturating_mul(width) > MAX_CELLS {
        return (0..old.min(new)).map(|both| (both, both)).filter(|(a, b)| score(*a, *b) > 0).collect();
    }
    // Each cell holds the best sum for the lists from its row and column on.
    let mut table = vec![0; old * width];
    let best = |table: &[u32], row: usize, column: usize| {
        let offset = column.saturating_sub(first_column(row));
        if row < old && offset < width { table[row * width + offset] } else { 0 }
    };
    for row in (0..old).rev() {
        for column in (first_column(row)..new.min(first_column(row) + width)).rev() {
            let paired = score(row, column) + best(&table, row + 1, column + 1);
            let skipped = best(&table, row + 1, column).max(best(&table, row, column + 1));
            table[row * width + column - first_column(row)] = paired.max(skipped);
        }
    }

    let (mut pairs, mut row, mut column) = (Vec::new(), 0, 0);
    while best(&table, row, column) > 0 {
        column = column.max(first_column(row));
        let (here, own) = (best(&table, row, column), score(row, column));
        if own > 0 && here == own + best(&table, row + 1, column + 1) {
            pairs.push((row, column));
            (row, column) = (row + 1, column + 1);
        } else if here == best(&table, row + 1, column) {
            row += 1;
        } else {
            column += 1;
        }
    }
    pairs
}

/// Keeps as many items as possible whose keys rise.
pub(super) fn keep_rising<T: Copy>(items: &mut Vec<T>, key: impl Fn(&T) -> u32) {
    if items.is_sorted_by_key(&key) {
        return;
    }
    // For each length, the item that ends the best run of that length; for each item, the one before it.
    let (mut ends, mut before) = (Vec::<usize>::new(), Vec::new());
    for (position, item) in items.iter().enumerate() {
        let length = ends.partition_point(|end| key(&items[*end]) < key(item));
        before.push(length.checked_sub(1).map(|shorter| ends[shorter]));
        match ends.get_mut(length) {
            Some(end) => *end = position,
            None => ends.push(position),
        }
    }
    *items =
        std::iter::successors(ends.last().copied(), |item| before[*item]).map(|item| items[item]).collect();
    items.reverse();
}
