//! An embedded PNG that covers a grid, at the size shown so that no viewer blurs it.

use std::ops::Range;

use base64::Engine;
use gridbreak_core::{Point, Size};

pub(super) type Colour = [u8; 3];

pub(super) struct Bitmap {
    grid: Size,
    width: usize,
    height: usize,
    /// Indices into a palette.
    pixels: Vec<u8>,
    /// Whether the palette's first colour lets what is under it show.
    is_overlay: bool,
}

impl Bitmap {
    /// One that is transparent until it is painted.
    pub(super) fn overlay(grid: Size, scale: f64) -> Self {
        let [width, height] = [grid.width(), grid.height()]
            .map(|side| (side as f64 * scale).round().max(1.0) as usize);
        Self { grid, width, height, pixels: vec![0; width * height], is_overlay: true }
    }

    /// Gives each pixel the `index` of the cell under it.
    pub(super) fn from_fn(grid: Size, scale: f64, index: impl Fn(Point) -> u8) -> Self {
        let mut this = Self { is_overlay: false, ..Self::overlay(grid, scale) };
        for (y, row) in this.pixels.chunks_mut(this.width).enumerate() {
            for (x, pixel) in row.iter_mut().enumerate() {
                *pixel = index(Point::new(
                    x * grid.width() / this.width,
                    y * grid.height() / this.height,
                ));
            }
        }
        this
    }

    /// Paints the pixels of `cell`, which are never fewer than one.
    pub(super) fn paint(&mut self, cell: Point, index: u8) {
        let span = |at: usize, cells: usize, pixels: usize| -> Range<usize> {
            let start = at * pixels / cells;
            start..((at + 1) * pixels / cells).max(start + 1)
        };
        for y in span(cell.y, self.grid.height(), self.height) {
            self.pixels[y * self.width..][span(cell.x, self.grid.width(), self.width)].fill(index);
        }
    }

    pub(super) fn to_svg(&self, palette: &[Colour]) -> String {
        let (width, height, mut png) = (self.width, self.height, Vec::new());
        let mut encoder = png::Encoder::new(&mut png, width as u32, height as u32);
        encoder.set_color(png::ColorType::Indexed);
        encoder.set_palette(palette.as_flattened());
        if self.is_overlay {
            encoder.set_trns(&[0][..]);
        }
        encoder
            .write_header()
            .and_then(|mut writer| writer.write_image_data(&self.pixels))
            .expect("the pixels fill the header's size");
        let data = base64::engine::general_purpose::STANDARD.encode(png);
        format!(
            "<image width=\"{width}\" height=\"{height}\" style=\"image-rendering:pixelated\" href=\"data:image/png;base64,{data}\"/>\n"
        )
    }
}
