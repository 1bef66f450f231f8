//! A contact sheet as SVG.

use quick_xml::escape::escape;

use super::sprites::{self, Colour, INK, PAPER, SPRITES, Shape, UNITS};
use super::{Panel, Sheet};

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

/// The definitions of the sprites, named `t0` to `t6`.
pub fn definitions() -> String {
    let sprite = |(number, (_, shapes)): (usize, &(_, &[_]))| {
        format!(r#"<g id="t{number}">{}</g>"#, shapes.iter().map(element).collect::<String>())
    };
    format!("<defs>{}</defs>", SPRITES.iter().enumerate().map(sprite).collect::<String>())
}

pub fn sheet(panels: &[Panel], sheet: &Sheet) -> String {
    let Sheet { width, height, .. } = *sheet;
    let mut lines = vec![
        format!(
            r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}" font-family="sans-serif" font-size="12">"#
        ),
        definitions(),
        format!(r#"<rect width="{width}" height="{height}" fill="{}"/>"#, hex(PAPER)),
    ];
    for (number, panel) in panels.iter().enumerate() {
        let ((left, top), scale) = (sheet.corner(number), sheet.cell as f32 / UNITS);
        let cells = sprites::cells(&panel.level).map(|(x, y, sprite)| {
            format!(r##"<use href="#t{sprite}" x="{}" y="{}"/>"##, x as f32 * UNITS, y as f32 * UNITS)
        });
        let (title, cells) = (escape(&panel.title), cells.collect::<String>());
        lines.push(format!(
            r#"<g transform="translate({left} {top}) scale({scale})"><title>{title}</title>{cells}</g>"#
        ));
        for (text, left, top) in sheet.captions(number, panel) {
            lines.push(format!(r#"<text x="{left}" y="{}" fill="{}">{}</text>"#, top + 9, hex(INK), escape(&text)));
        }
    }
    lines.join("\n") + "\n</svg>\n"
}
