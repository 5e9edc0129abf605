//! Guessing how many columns and rows of frames a sprite sheet has.

use super::{Picture, Size};

/// No frame is taken to be narrower or lower, in pixels.
const LEAST_SIDE: usize = 8;
/// No more frames are guessed along one side.
const MOST_FRAMES: usize = 64;

/// Frames are alike if they differ by at most so many percent of what they would if they were half a frame off.
const MOST_DIFFERENCE: u64 = 65;
/// About so many pixels along each side are compared.
const COMPARED: usize = 100;

/// The most equal parts along an axis that are much like their neighbours.
fn alike_parts(sheet: &Picture, axis: usize) -> usize {
    let (size, pixels) = (sheet.size.map(|side| side as usize), sheet.pixels.as_chunks::<4>().0);
    // The mean difference between pixels that are so far apart, in thousandths.
    let difference = |apart: usize| {
        let offset = [0, 1].map(|own| if own == axis { apart } else { 0 });
        let line = |axis: usize| (0..size[axis] - offset[axis]).step_by((size[axis] / COMPARED) | 1);
        let (mut sum, mut count) = (0, 0);
        for at in line(1).flat_map(|y| line(0).map(move |x| y * size[0] + x)) {
            let other = pixels[at + offset[1] * size[0] + offset[0]];
            sum += pixels[at].iter().zip(other).map(|(a, b)| u64::from(a.abs_diff(b))).sum::<u64>();
            count += 1;
        }
        sum * 1000 / count.max(1)
    };
    let divides = |count: &usize| {
        let side = size[axis] / count;
        size[axis].is_multiple_of(*count)
            && side >= LEAST_SIDE
            && difference(side) * 100 < difference(side / 2) * MOST_DIFFERENCE
    };
    (2..=MOST_FRAMES).rev().find(divides).unwrap_or(1)
}

/// The most equal parts that each have something in them, with a clear line of pixels at every cut.
fn separate_parts(is_drawn: &[bool]) -> usize {
    let divides = |count: &usize| {
        let side = is_drawn.len() / count;
        is_drawn.len().is_multiple_of(*count)
            && side >= LEAST_SIDE
            && is_drawn.chunks(side).all(|part| part.contains(&true))
            && (1..*count).all(|cut| !is_drawn[cut * side - 1] || !is_drawn[cut * side])
    };
    (2..=MOST_FRAMES).rev().find(divides).unwrap_or(1)
}

/// Goes by the gaps between the figures and by their likeness. Failing both, frames are square if that fits.
pub fn guess_grid(sheet: &Picture) -> Size {
    let [width, height] = sheet.size.map(|side| side.max(1) as usize);
    let (mut columns, mut rows) = (vec![false; width], vec![false; height]);
    for (index, _) in sheet.pixels.as_chunks::<4>().0.iter().enumerate().filter(|(_, pixel)| pixel[3] > 0) {
        (columns[index % width], rows[index / width]) = (true, true);
    }
    let squares = |length: usize, side: usize| {
        Some(length / side).filter(|count| length.is_multiple_of(side) && *count <= MOST_FRAMES).unwrap_or(1)
    };
    let parts = |axis, is_drawn| separate_parts(is_drawn).max(alike_parts(sheet, axis));
    let grid = match (parts(0, &columns), parts(1, &rows)) {
        (1, 1) => [squares(width, height), squares(height, width)],
        // A single row of figures that are twice as high as wide is likelier than two rows that touch.
        (columns, 1) => [columns, Some(squares(height, width / columns)).filter(|rows| *rows > 2).unwrap_or(1)],
        (1, rows) => [squares(width, height / rows), rows],
        (columns, rows) => [columns, rows],
    };
    grid.map(|count| count as u32)
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A sheet of blocks that leave a margin in their frames.
    fn sheet([columns, rows]: Size, [width, height]: Size, margin: u32) -> Picture {
        let size = [columns * width, rows * height];
        let is_inside = |at: u32, side: u32| (margin..side - margin).contains(&(at % side));
        let alpha = |index| u8::from(is_inside(index % size[0], width) && is_inside(index / size[0], height));
        let pixels = (0..size[0] * size[1]).flat_map(|index| [0, 0, 0, alpha(index)]).collect();
        Picture { size, pixels, frame: [0.0; 2], is_drawing: false }
    }

    #[test]
    fn figures_that_touch_are_told_apart_by_their_likeness() {
        for (name, grid) in [("hero", [4, 12]), ("boss", [4, 8]), ("skull", [4, 4]), ("slime", [4, 1])] {
            let file = crate::SAMPLES[1].art().read(&format!("art/crawler/{name}.png")).unwrap();
            assert_eq!(guess_grid(&super::super::decode(&file, [1, 1], 8192, |_| 1.0).unwrap()), grid, "{name}");
        }
    }

    #[test]
    fn the_grid_follows_the_gaps_or_else_makes_squares() {
        for (grid, frame, margin) in
            [([6, 3], [24, 40], 2), ([4, 1], [16, 32], 1), ([5, 1], [16, 16], 0), ([1, 1], [300, 200], 0)]
        {
            assert_eq!(guess_grid(&sheet(grid, frame, margin)), grid);
        }
    }
}
