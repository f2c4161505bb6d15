//! The built-in formulas. A row here is all that a new one needs.

/// A published formula. Its definition is both what is computed and what is shown.
#[derive(Debug, Clone, Copy, PartialEq, Eq, serde::Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct NamedFormula {
    /// The name in settings and on the command line.
    pub name: &'static str,
    /// The name in the literature.
    pub title: &'static str,
    /// The formula, in the syntax of a user's own.
    pub definition: &'static str,
}

const fn row(name: &'static str, title: &'static str, definition: &'static str) -> NamedFormula {
    NamedFormula { name, title, definition }
}

/// Every built-in formula: the five best known, then the rest by name.
#[rustfmt::skip]
pub const FORMULAS: &[NamedFormula] = &[
    row("ochiai", "Ochiai", "ef / sqrt(F * (ef + ep))"),
    row("tarantula", "Tarantula", "(ef / F) / (ef / F + ep / P)"),
    row("jaccard", "Jaccard", "ef / (ef + nf + ep)"),
    row("dstar", "DStar", "ef^2 / (ep + nf)"),
    row("op2", "Op2", "ef - ep / (P + 1)"),
    row("ample", "Ample", "abs(ef / F - ep / P)"),
    row("ample2", "Ample2", "ef / F - ep / P"),
    row("anderberg", "Anderberg", "ef / (ef + 2 * (nf + ep))"),
    row("arithmetic-mean", "Arithmetic Mean", "2 * (ef * np - nf * ep) / ((ef + ep) * (nf + np) + F * P)"),
    row("barinel", "Barinel", "if(ef + ep > 0, 1 - ep / (ef + ep), 0)"),
    row("binary", "Binary", "if(nf > 0, 0, 1)"),
    row("cbi-inc", "CBI Inc", "ef / (ef + ep) - F / (F + P)"),
    row("cohen", "Cohen", "2 * (ef * np - nf * ep) / ((ef + ep) * P + F * (nf + np))"),
    row("crosstab", "Crosstab", "(ef * np - nf * ep) * abs(ef * np - nf * ep) / ((ef + ep) * (nf + np) * F * P)"),
    row("dice", "Dice", "2 * ef / (ef + nf + ep)"),
    row("drt", "DRT", "ef / (1 + ep / (F + P))"),
    row("euclid", "Euclid", "sqrt(ef + np)"),
    row("fleiss", "Fleiss", "(4 * ef * np - 4 * nf * ep - (nf - ep)^2) / ((2 * ef + nf + ep) + (2 * np + nf + ep))"),
    row("geometric-mean", "Geometric Mean", "(ef * np - nf * ep) / sqrt((ef + ep) * (nf + np) * F * P)"),
    row("goodman", "Goodman", "(2 * ef - nf - ep) / (2 * ef + nf + ep)"),
    row("gp02", "GP02", "2 * (ef + sqrt(np)) + sqrt(ep)"),
    row("gp03", "GP03", "sqrt(abs(ef^2 - sqrt(ep)))"),
    row("gp13", "GP13", "ef * (1 + 1 / (2 * ep + ef))"),
    row("gp19", "GP19", "ef * sqrt(abs(ep - ef + nf - np))"),
    row("hamann", "Hamann", "(ef + np - nf - ep) / (F + P)"),
    row("hamming", "Hamming", "ef + np"),
    row("harmonic-mean", "Harmonic Mean", "(ef * np - nf * ep) * ((ef + ep) * (nf + np) + F * P) / ((ef + ep) * (nf + np) * F * P)"),
    row("hyperbolic", "Hyperbolic", "if(ef + ep > 0, 1 / (0.375 + nf / F) + 0.711 / (0.768 + ep / (ef + ep)), 0)"),
    row("kulczynski1", "Kulczynski 1", "ef / (nf + ep)"),
    row("kulczynski2", "Kulczynski 2", "(ef / F + ef / (ef + ep)) / 2"),
    row("m1", "M1", "(ef + np) / (nf + ep)"),
    row("m2", "M2", "ef / (ef + np + 2 * (nf + ep))"),
    row("mccon", "McCon", "if(ef + ep > 0, (ef^2 - nf * ep) / (F * (ef + ep)), -1)"),
    row("minus", "Minus", "(ef / F) / (ef / F + ep / P) - (nf / F) / (nf / F + 1 - ep / P)"),
    row("ochiai2", "Ochiai2", "ef * np / sqrt((ef + ep) * (nf + np) * F * P)"),
    row("op1", "Op1", "if(nf > 0, -1, np)"),
    row("overlap", "Overlap", "ef / min(ef, nf, ep)"),
    row("rogers-tanimoto", "Rogers-Tanimoto", "(ef + np) / (ef + np + 2 * (nf + ep))"),
    row("rogot1", "Rogot 1", "(ef / (2 * ef + nf + ep) + np / (2 * np + nf + ep)) / 2"),
    row("rogot2", "Rogot 2", "(ef / (ef + ep) + ef / F + np / P + np / (nf + np)) / 4"),
    row("russell-rao", "Russell-Rao", "ef / (F + P)"),
    row("sbi", "SBI", "ef / (ef + ep)"),
    row("scott", "Scott", "(4 * ef * np - 4 * nf * ep - (nf - ep)^2) / ((2 * ef + nf + ep) * (2 * np + nf + ep))"),
    row("simple-matching", "Simple Matching", "(ef + np) / (F + P)"),
    row("sokal", "Sokal", "2 * (ef + np) / (2 * (ef + np) + nf + ep)"),
    row("sorensen-dice", "Sorensen-Dice", "2 * ef / (2 * ef + nf + ep)"),
    row("wong1", "Wong 1", "ef"),
    row("wong2", "Wong 2", "ef - ep"),
    row("wong3", "Wong 3", "ef - if(ep <= 2, ep, if(ep <= 10, 2 + 0.1 * (ep - 2), 2.8 + 0.001 * (ep - 10)))"),
    row("zoltar", "Zoltar", "ef / (ef + nf + ep + 10000 * nf * ep / ef)"),
];
