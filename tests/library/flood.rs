use ojkit::generate::Gen;
use ojkit::{BitGrid, Grid, Neighbours};

type Board = Grid<u8, 128, 127>;

fn plain_flood(board: &mut Board, mut todo: Vec<(usize, usize)>, kind: Neighbours) {
    while let Some((r, c)) = todo.pop() {
        if board.get(r, c) != Some(b'.') {
            continue;
        }
        board[r][c] = b'*';
        for (dr, dc) in (-1..=1).flat_map(|dr| (-1..=1).map(move |dc| (dr, dc))) {
            let slant = if r % 2 == 0 { -1 } else { 1 };
            if dr * dc == 0 || kind == Neighbours::Eight || (kind == Neighbours::Hex && dc == slant)
            {
                todo.push((r.wrapping_add_signed(dr), c.wrapping_add_signed(dc)));
            }
        }
    }
}

#[test]
fn flood_matches_a_cell_by_cell_search() {
    let (mut open, mut reached) = (BitGrid::new(), BitGrid::new());
    for seed in 0..900 {
        let mut g = Gen::new(seed);
        let kind = g.choose(&[Neighbours::Four, Neighbours::Eight, Neighbours::Hex]);
        let (height, width) = (g.size(1..=128), g.size(1..=127));
        let openness = g.choose(&[0.4, 0.5, 0.6, 0.95, 1.0]);
        let mut board = Board::new(b'#');
        board.resize(height, width);
        for r in 0..height {
            board[r].fill_with(|| if g.chance(openness) { b'.' } else { b'#' });
        }
        let seeds = g.vec(3, |g| (g.range(0..=height.min(127)), g.range(0..=width - 1)));
        open.select(&board, b'.'..=b'.');
        reached.clear();
        seeds.iter().for_each(|&(r, c)| reached.insert(r, c));
        reached.flood(&open, kind);

        plain_flood(&mut board, seeds, kind);
        let expected = board.rows().flatten().filter(|&&cell| cell == b'*').count();
        assert_eq!(reached.count(), expected, "seed {seed}");
        for (r, c) in (0..height).flat_map(|r| (0..width).map(move |c| (r, c))) {
            assert_eq!(reached.contains(r, c), board[r][c] == b'*', "seed {seed}");
        }
    }
}
