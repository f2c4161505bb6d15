//! The top of the ranking as SARIF 2.1.0.

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};
use serde_json::{Value, json};

use super::digest::leads;
use crate::paths;
use crate::rank::{Entry, mark_in_effect};
use crate::spectrum::Oracle;
use crate::stages::Stages;

const RULE: &str = "suspicious-code";
const ESCAPED: &AsciiSet = &NON_ALPHANUMERIC.remove(b'/').remove(b'.').remove(b'-').remove(b'_').remove(b'~');

pub(super) fn write(stages: &Stages, top: usize) -> String {
    let results: Vec<Value> = leads(stages, top).iter().map(|entry| result(entry, stages)).collect();
    let about = "The failing tests run this code more than the passing ones do, so it may hold their cause.";
    let log = json!({
        "$schema": "https://json.schemastore.org/sarif-2.1.0.json",
        "version": "2.1.0",
        "runs": [{
            "tool": {"driver": {
                "name": "Suspectra",
                "semanticVersion": env!("CARGO_PKG_VERSION"),
                "rules": [{
                    "id": RULE,
                    "name": "SuspiciousCode",
                    "shortDescription": {"text": "Code that may cause the failing tests"},
                    "fullDescription": {"text": about},
                    "help": {"text": "Read these places in the order of their rank. A rank is a lead, not a proof."},
                    "defaultConfiguration": {"level": "note"},
                }],
            }},
            "results": results,
        }],
    });
    format!("{log:#}\n")
}

fn result(entry: &Entry, stages: &Stages) -> Value {
    let program = &stages.spectrum().program;
    let mark = stages.ranking().ok().and_then(|ranking| mark_in_effect(ranking.scores(), entry.id));
    let (failing, passing) = match stages.evidence().trials.oracle {
        Oracle::Tests => ("failing tests", "passing"),
        Oracle::Groups => ("violated groups", "satisfied"),
    };
    let Entry { rank, ef, ep, nf, np, score, .. } = *entry;
    let measure = if entry.probability.is_some() { "chance" } else { "score" };
    // Names stay out of the message, where viewers take brackets for links and braces for arguments.
    let message = format!(
        "Rank {rank}{} ({measure} {}): run by {ef} of {} {failing} and {ep} of {} {passing} ones.{}",
        if entry.tied > 1 { ", tied" } else { "" },
        entry.score_text(),
        ef + nf,
        ep + np,
        mark.map_or(String::new(), |kind| format!(" {}", kind.sentence())),
    );
    let mut location = json!({"logicalLocations": [{"fullyQualifiedName": entry.element}]});
    if let (Some(file), Some(line)) = (&entry.file, entry.line) {
        let file = program.file_of(entry.id).repository_path.as_ref().unwrap_or(file);
        location["physicalLocation"] =
            json!({"artifactLocation": artifact(file), "region": {"startLine": line}});
    }
    let mut result = json!({
        "ruleId": RULE,
        "ruleIndex": 0,
        "level": if rank == 1 { "warning" } else { "note" },
        "message": {"text": message},
        "locations": [location],
        "properties": {"rank": rank, "score": score, "ef": ef, "ep": ep, "nf": nf, "np": np},
    });
    if let Some(kind) = mark {
        result["properties"]["mark"] = kind.name().into();
    }
    if let Some(probability) = entry.probability {
        result["rank"] = (100.0 * probability).clamp(0.0, 100.0).into();
    }
    result
}

fn artifact(path: &str) -> Value {
    let encoded = utf8_percent_encode(path, ESCAPED).to_string();
    match (paths::is_absolute(path), path.starts_with('/')) {
        (false, _) => json!({"uri": encoded, "uriBaseId": "%SRCROOT%"}),
        (true, true) => json!({"uri": format!("file://{encoded}")}),
        (true, false) => json!({"uri": format!("file:///{}", encoded.replacen("%3A", ":", 1))}),
    }
}
