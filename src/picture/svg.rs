//! A contact sheet as SVG.

use quick_xml::escape::escape;

use super::layout::{Caption, Layout};
use super::panel::Panel;
use super::sprites::{self, Colour, INK, PAPER, SPRITES, Shape, UNITS};
use crate::format::one_line;

fn hex([red, green, blue]: Colour) -> String {
    format!("#{red:02x}{green:02x}{blue:02x}")
}

fn element(&(shape, colour): &(Shape, Colour)) -> String {
    let (fill, middle) = (hex(colour), UNITS / 2.0);
    match shape {
        Shape::Rect([x, y, width, height]) => {
            format!(
                r#"<rect x="{x}" y="{y}" width="{width}" height="{height}" fill="{fill}" shape-rendering="crispEdges"/>"#
            )
        }
        Shape::Disc(radius) => format!(r#"<circle cx="{middle}" cy="{middle}" r="{radius}" fill="{fill}"/>"#),
        Shape::Diamond(r) => format!(r#"<path d="M{middle} {middle}m0-{r}l{r} {r}-{r} {r}-{r}-{r}z" fill="{fill}"/>"#),
    }
}

/// An SVG `<defs>` element with a drawing of each tile, 16 units a side, for pages that draw boards themselves.
///
/// Their ids are `t0` to `t6`: floor, wall, goal, box, box on a goal, player, player on a goal.
pub fn svg_sprites() -> String {
    let sprite = |(number, (_, shapes)): (usize, &(_, &[_]))| {
        format!(r#"<g id="t{number}">{}</g>"#, shapes.iter().map(element).collect::<String>())
    };
    format!("<defs>{}</defs>", SPRITES.iter().enumerate().map(sprite).collect::<String>())
}

pub(super) fn sheet(panels: &[Panel], layout: &Layout) -> String {
    let Layout { width, height, .. } = *layout;
    let mut lines = vec![
        format!(
            r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}" font-family="sans-serif" font-size="12">"#
        ),
        svg_sprites(),
        format!(r#"<rect width="{width}" height="{height}" fill="{}"/>"#, hex(PAPER)),
    ];
    for (number, panel) in panels.iter().enumerate() {
        let ((left, top), scale) = (layout.corner(number), layout.cell as f32 / UNITS);
        let cells = sprites::cells(&panel.level).map(|(x, y, sprite)| {
            format!(r##"<use href="#t{sprite}" x="{}" y="{}"/>"##, x as f32 * UNITS, y as f32 * UNITS)
        });
        let (title, cells) = (escape(one_line(&panel.title)), cells.collect::<String>());
        lines.push(format!(
            r#"<g transform="translate({left} {top}) scale({scale})"><title>{title}</title>{cells}</g>"#
        ));
        for Caption { text, left, top } in layout.captions(number, panel) {
            lines.push(format!(r#"<text x="{left}" y="{}" fill="{}">{}</text>"#, top + 9, hex(INK), escape(&text)));
        }
    }
    lines.join("\n") + "\n</svg>\n"
}
