//! Line plots as SVG files that stand alone and follow the reader's light or dark theme.

use std::fmt::Write;

use quick_xml::escape::escape;
use serde::Serialize;

const WIDTH: f64 = 640.0;
const LEFT: f64 = 60.0;
const RIGHT: f64 = WIDTH - 20.0;
const TOP: f64 = 44.0;
const BOTTOM: f64 = 324.0;
const LEGEND_TOP: f64 = BOTTOM + 66.0;
const LEGEND_ROW: f64 = 20.0;
const CHARACTER_WIDTH: f64 = 7.0;

/// Mostly Okabe and Ito's colours. Dashes differ too, so that no series depends on colour alone.
const COLOURS: [&str; 8] =
    ["#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#888888", "#8a5fd3"];
const DASHES: [&str; 4] = ["none", "7 4", "2 3", "9 3 2 3"];

const STYLE: &str = "text{font:12px system-ui,sans-serif;fill:#595e6b}\
    .title{font-size:14px;font-weight:600;fill:#1b1d24}.paper{fill:#fff}.grid{stroke:#e4e4e1}\
    .series{fill:none;stroke-width:2;stroke-linejoin:round}\
    @media(prefers-color-scheme:dark){text{fill:#a4a9b6}.title{fill:#e9eaee}\
    .paper{fill:#1a1b20}.grid{stroke:#2b2d34}}";

/// A plot of a study.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Plot {
    /// A name that is safe for a file.
    pub id: String,
    /// What the plot shows.
    pub title: String,
    /// The whole SVG file.
    pub svg: String,
}

/// One line of a plot.
pub(crate) struct Series {
    pub name: String,
    pub points: Vec<(f64, f64)>,
}

impl Series {
    /// The share of `values` at or below each x, in percent, drawn as steps up to `end`.
    pub(crate) fn cumulative(name: &str, values: impl IntoIterator<Item = f64>, end: f64) -> Self {
        let mut values: Vec<f64> = values.into_iter().collect();
        values.sort_by(f64::total_cmp);
        let percent = |count: usize| 100.0 * count as f64 / values.len().max(1) as f64;
        let shown = values.partition_point(|&value| value <= end);
        let mut points = vec![(0.0, 0.0)];
        for (index, &value) in values[..shown].iter().enumerate() {
            points.extend([(value, percent(index)), (value, percent(index + 1))]);
        }
        points.push((end, percent(shown)));
        Self { name: name.to_owned(), points }
    }
}

/// A range with round ends, and the step between its ticks.
struct Axis {
    low: f64,
    high: f64,
    step: f64,
}

impl Axis {
    fn covering(values: impl Iterator<Item = f64>) -> Self {
        let (low, high) = values.fold((0.0, 0.0), |(low, high), v| (v.min(low), v.max(high)));
        let rough = if high > low { (high - low) / 5.0 } else { 0.2 };
        let unit = libm::pow(10.0, libm::floor(libm::log10(rough)));
        let step = unit * [1.0, 2.0, 5.0].into_iter().find(|k| k * unit >= rough).unwrap_or(10.0);
        let low = (low / step).floor() * step;
        Self { low, high: ((high / step).ceil() * step).max(low + step), step }
    }

    fn place(&self, value: f64, from: f64, to: f64) -> f64 {
        from + (to - from) * (value - self.low) / (self.high - self.low)
    }

    fn ticks(&self) -> impl Iterator<Item = (f64, String)> {
        let decimals = (-libm::floor(libm::log10(self.step))).max(0.0) as usize;
        (0..=((self.high - self.low) / self.step).round() as u32).map(move |index| {
            let value = self.low + f64::from(index) * self.step;
            (value, format!("{value:.decimals$}"))
        })
    }
}

impl Plot {
    /// The papers' cumulative EXAM curves. Each series is a name and its cases' EXAM, from 0 to 1.
    pub(crate) fn exam(id: &str, title: &str, series: &[(String, Vec<f64>)]) -> Self {
        let curve = |(name, exams): &(String, Vec<f64>)| {
            Series::cumulative(name, exams.iter().map(|exam| 100.0 * exam), 100.0)
        };
        let series: Vec<_> = series.iter().map(curve).collect();
        Self::lines(id, title, ["Code examined (%)", "Faults found (%)"], &series)
    }

    /// Lines over two axes that both include zero. Points that are not finite are left out.
    pub(crate) fn lines(id: &str, title: &str, labels: [&str; 2], series: &[Series]) -> Self {
        let finite = |point: &&(f64, f64)| point.0.is_finite() && point.1.is_finite();
        let points = || series.iter().flat_map(|series| &series.points).filter(finite);
        let across = Axis::covering(points().map(|point| point.0));
        let up = Axis::covering(points().map(|point| point.1));
        let mut body = Drawing::default();
        body.text(LEFT, 24.0, r#"class="title""#, title);
        body.axes(&across, &up, labels);

        let (mut x, mut y) = (LEFT, LEGEND_TOP);
        for (index, series) in series.iter().enumerate() {
            let (colour, dash) = (COLOURS[index % COLOURS.len()], DASHES[index % DASHES.len()]);
            let look = format!(r#"class="series" stroke="{colour}" stroke-dasharray="{dash}""#);
            let place = |&(x, y): &(f64, f64)| (across.place(x, LEFT, RIGHT), up.place(y, BOTTOM, TOP));
            body.line(&look, series.points.iter().filter(finite).map(place));

            let width = 52.0 + CHARACTER_WIDTH * series.name.chars().count() as f64;
            if x > LEFT && x + width > WIDTH {
                (x, y) = (LEFT, y + LEGEND_ROW);
            }
            body.line(&look, [(x, y - 4.0), (x + 26.0, y - 4.0)]);
            body.text(x + 32.0, y, "", &series.name);
            x += width;
        }
        let height = y + LEGEND_ROW;
        let svg = format!(
            "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{WIDTH}\" height=\"{height}\" \
             viewBox=\"0 0 {WIDTH} {height}\" role=\"img\">\n<title>{}</title>\n<style>{STYLE}</style>\n\
             <rect class=\"paper\" width=\"100%\" height=\"100%\"/>\n{}</svg>\n",
            as_xml(title),
            body.0,
        );
        Self { id: super::report::file_name(id), title: title.to_owned(), svg }
    }
}

fn as_xml(text: &str) -> String {
    escape(text.replace(char::is_control, " ")).into_owned()
}

#[derive(Default)]
struct Drawing(String);

impl Drawing {
    fn text(&mut self, x: f64, y: f64, attributes: &str, text: &str) {
        let text = as_xml(text);
        let _ = writeln!(self.0, r#"<text x="{x:.1}" y="{y:.1}" {attributes}>{text}</text>"#);
    }

    fn line(&mut self, attributes: &str, points: impl IntoIterator<Item = (f64, f64)>) {
        let mut points: Vec<_> = points.into_iter().map(|(x, y)| format!("{x:.1},{y:.1}")).collect();
        points.dedup();
        let _ = writeln!(self.0, r#"<polyline {attributes} points="{}"/>"#, points.join(" "));
    }

    fn axes(&mut self, across: &Axis, up: &Axis, [x_label, y_label]: [&str; 2]) {
        let (grid, centred) = (r#"class="grid""#, r#"text-anchor="middle""#);
        for (value, label) in across.ticks() {
            let x = across.place(value, LEFT, RIGHT);
            self.line(grid, [(x, TOP), (x, BOTTOM)]);
            self.text(x, BOTTOM + 18.0, centred, &label);
        }
        for (value, label) in up.ticks() {
            let y = up.place(value, BOTTOM, TOP);
            self.line(grid, [(LEFT, y), (RIGHT, y)]);
            self.text(LEFT - 8.0, y + 4.0, r#"text-anchor="end""#, &label);
        }
        self.text((LEFT + RIGHT) / 2.0, BOTTOM + 38.0, centred, x_label);
        let upright = format!(r#"{centred} transform="rotate(-90)""#);
        self.text(-(TOP + BOTTOM) / 2.0, 20.0, &upright, y_label);
    }
}
