//! The signals: what is measured of a line, and how it is put into words.

use std::f64::consts::LN_2;
use std::sync::LazyLock;

use Weighing::{Both, Late, One, Several, Stated};

use super::readings::Reading;
use super::suspects::Line;
use crate::syntax::Kind;

pub(super) struct Signal {
    pub name: &'static str,
    pub weighing: Weighing,
    pub measure: fn(&Line) -> f64,
    /// What a measurement other than 0 says. `{failures}` stands for the failing tests or the violated groups.
    /// There is none where the line's counts, which are always told, say the same.
    pub sentence: &'static str,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Weighing {
    /// Fitted for failures that have one cause.
    One,
    /// Fitted for one cause among several. Far fewer cases have those, so few signals take part.
    Several,
    Both,
    /// Of evidence that few runs have. It is fitted last, on the cases that have it, with the other weights as they are.
    Late,
    /// It multiplies the odds by this. The benchmark cannot weigh it, or too few of its cases show it.
    Stated(f64),
}

const fn signal(
    name: &'static str,
    weighing: Weighing,
    measure: fn(&Line) -> f64,
    sentence: &'static str,
) -> Signal {
    Signal { name, weighing, measure, sentence }
}

const BEHIND: &str = "Other lines are more typical of the {failures}.";
const BRANCH: &str = "The way that it sends the {failures} is more typical of them than the line itself.";
pub(super) const CHANGED: &str = "It changed recently.";
const CURE: &str = "A small change to it mends some of the {failures}.";
const MATTERS: &str = "Changing it changes how the {failures} end.";
const NEAR: &str = "It is in a function where a small change mends some of the {failures}.";
const ELSEWHERE: &str = "Other functions are more typical of the {failures}.";

#[rustfmt::skip]
pub(super) const SIGNALS: &[Signal] = &[
    signal("run by every failure", One, |it| flag(it.missed == 0), ""),
    signal("failures that miss it", One, |it| ln(1 + it.missed), ""),
    signal("groups that miss it", One, |it| flag(it.is_of_groups) * ln(1 + it.missed), ""),
    signal("run by the failures alone", Stated(6.0), |it| flag(it.is_exclusive) * smallness(it), ""),
    signal("run by its cause alone", Several, |it| flag(it.is_exclusive), ""),
    signal("better scores", One, |it| ln(1 + it.standing.better_scores), BEHIND),
    signal("better scores with few failures", One, |it| ln(1 + it.standing.better_scores) * few(it), BEHIND),
    signal("rank", Several, rank, BEHIND),
    signal("rank beyond 100", Several, |it| (rank(it) - ln(100)).max(0.0), BEHIND),
    signal("tied lines", One, |it| ln(it.standing.tied), "It shares the suspicion with lines of the same score."),
    signal("gain from similar passes", One, gain_from_likeness, "The passes that are most like the {failures} avoid it."),
    signal("gain from branches", One, |it| ln(1 + it.standing.ahead) - ln(1 + it.ahead_of_branches[0]), BRANCH),
    signal("gain from recorded branches", One, |it| ln(1 + it.ahead_of_branches[0]) - ln(1 + it.ahead_of_branches[1]), BRANCH),
    signal("branches", One, |it| flag(it.branches), "It decides which code runs next."),
    signal("failures stop", One, |it| it.stops.into(), "Some of the {failures} stop or turn away here, and no pass does."),
    signal("next line not reached", One, |it| flag(it.skips_next), "None of the {failures} runs the next line."),
    signal("unrun code below in groups", One, |it| flag(it.is_of_groups) * f64::from(it.unrun_below), "No member reaches some code just below it."),
    signal("functions ahead", Several, |it| ln(1 + it.functions_ahead), ELSEWHERE),
    signal("lines ahead of its function", One, |it| ln(1 + it.ahead_of_function), ELSEWHERE),
    signal("paths through its function", One, |it| ln(it.paths), "It shares the suspicion with other paths through its function."),
    signal("end of a trace", Both, |it| it.read(Reading::Thrown), "A failure's stack trace ends here."),
    signal("in a trace", One, |it| it.read(Reading::InTrace), "It is in a failure's stack trace."),
    signal("words of the test's code", Both, |it| it.read(Reading::CodeWords), "Its function shares rare words with a failing test."),
    signal("words of the test's name", One, |it| it.read(Reading::NameWords), "Its function has words of a failing test's name."),
    signal("class or file named by the test", One, |it| it.read(Reading::Owner), "A failing test is named after its class or file."),
    signal("operators", Both, |it| ln(1 + u32::from(it.code.operators)), "It compares or computes values."),
    signal("after the last assertion that passed", Late, |it| it.unchecked.into(), "A failing test reaches it only after its last assertion that passes."),
    signal("a change cures", Late, |it| it.tried.cure.into(), CURE),
    signal("a fine change cures", Late, |it| it.tried.fine_cure.into(), CURE),
    signal("a change cures the whole suite", Late, |it| flag(it.tried.cures_all), CURE),
    signal("a change nearby cures", Late, |it| it.tried.near.into(), NEAR),
    signal("a change helps", Late, |it| it.tried.helps.into(), MATTERS),
    signal("a change matters", Late, |it| it.tried.matters.into(), MATTERS),
    signal("changes do nothing", Late, |it| flag(it.tried.is_inert), "Changing it makes no difference to the {failures}."),
    signal("changed", Late, |it| flag(it.is_changed), CHANGED),
    signal("changed among few", Late, |it| flag(it.is_changed) * f64::from(it.change.smallness), CHANGED),
    signal("changed with the failing tests", Late, |it| flag(it.is_changed) * f64::from(it.change.new_failures), CHANGED),
    signal("near a change", Stated(3.0), |it| flag(it.is_near_change), "It is next to a recent change."),
    signal("describes", Stated(0.1), |it| flag(it.describes), "Its function turns a value into text, which the report of any failure does."),
    signal("logs", Stated(0.5), |it| it.is(&[Kind::Log]), "It only writes to a log."),
    signal("declares", Stated(0.2), |it| it.is(&[Kind::Function, Kind::Type, Kind::Declaration]), "It only declares or imports something."),
    signal("does nothing", Stated(0.05), |it| it.is(&[Kind::Frame]), "It is only a brace, a keyword or a comment."),
];

impl Line {
    fn is(&self, kinds: &[Kind]) -> f64 {
        flag(self.code.kind.is_some_and(|kind| kinds.contains(&kind)))
    }

    fn read(&self, reading: Reading) -> f64 {
        self.readings[reading as usize].into()
    }
}

fn flag(holds: bool) -> f64 {
    u8::from(holds).into()
}

fn gain_from_likeness(line: &Line) -> f64 {
    (ln(line.standing.doubled_rank()) - ln(line.rank_by_likeness)).max(0.0)
}

/// 1 for a single failure, whose rarest lines often have nothing to do with the fault, and less for more.
fn few(line: &Line) -> f64 {
    1.0 / f64::from(line.failed).sqrt()
}

/// Near 1 among a few suspects. Among hundreds, some are run by the failures alone by chance.
fn smallness(line: &Line) -> f64 {
    10.0 / (10.0 + f64::from(line.suspects))
}

fn rank(line: &Line) -> f64 {
    ln(line.standing.doubled_rank()) - LN_2
}

/// Most signals are logarithms of counts, and a table is several times faster.
fn ln(count: u32) -> f64 {
    static SMALL: LazyLock<Vec<f64>> =
        LazyLock::new(|| (0..4096).map(|it| libm::log(f64::from(it))).collect());
    SMALL.get(count as usize).copied().unwrap_or_else(|| libm::log(count.into()))
}
