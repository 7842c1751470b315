//! Reads what `record_log.py` prints, into a trace for each run.

use crate::{
    puzzle::Disks,
    text::{BadInput, safe::printable},
    trace::{Builder, FunctionId, Limit, Line, Trace},
};

/// An error says how a run failed because of what we changed.
pub type Recorded = (Disks, Result<Trace, BadInput>);

/// `limit` is what ended the last run, if the records do not say.
pub fn read(records: &str, source: &str, limit: Limit) -> Vec<Recorded> {
    // A run that was killed may have left half of a record.
    let whole = &records[..records.rfind('\n').map_or(0, |end| end + 1)];
    let mut records = whole.split_terminator('\n').peekable();
    let mut runs: Vec<Recorded> = Vec::new();
    while let Some(record) = records.next() {
        let Some(Ok(disks)) = record.strip_prefix("B\t").map(str::parse) else {
            continue;
        };
        let own = std::iter::from_fn(|| records.next_if(|it| !it.starts_with('B')));
        let disks = Disks::capped(disks);
        runs.retain(|(earlier, _)| *earlier != disks);
        runs.push((disks, read_run(own, source, limit)));
    }
    runs
}

fn read_run<'a>(
    records: impl Iterator<Item = &'a str>,
    source: &str,
    limit: Limit,
) -> Result<Trace, BadInput> {
    let mut builder = Builder::new(source);
    let mut functions: Vec<FunctionId> = Vec::new();
    for record in records {
        let (kind, rest) = record.split_once('\t').unwrap_or((record, ""));
        let (number, text) = rest.split_once('\t').unwrap_or((rest, ""));
        let line = number.parse().ok().filter(|&line| line > 0).map(Line);
        let mut fields = text.split('\t');
        let first = fields.next().unwrap_or_default();
        match kind {
            "F" => functions.push(builder.function(first, fields, line)),
            "C" => {
                if let Some(&function) = first.parse().ok().and_then(|it: usize| functions.get(it))
                {
                    builder.call(function, fields, line);
                }
            }
            "P" => {
                builder.write(text, line);
                builder.write("\n", line);
            }
            "R" => builder.returns(text, line),
            "X" => builder.raises(line),
            "D" => return Ok(builder.finish()),
            "E" => return Ok(builder.fail(first, fields.next().unwrap_or_default(), line)),
            "T" => return Ok(builder.stop(Limit::Time, line)),
            "U" => return Err(BadInput(printable(rest))),
            _ => {}
        }
    }
    Ok(builder.stop(limit, None))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::trace::Event;

    #[test]
    fn each_run_becomes_a_trace_and_a_cut_one_is_stopped() {
        let records = "B\t1\nE\t1\tSystemExit\t2\nB\t1\nF\t1\tf\tn\nC\t3\t0\t1\nP\t2\ta\tb\nR\t2\t7\nD\n\
                       B\t2\nU\tnot with 2\nB\t3\nF\t1\tf\nC\t3\t0\nP\t2\tha";
        let runs = read(records, "", Limit::Memory);
        let [(_, Ok(one)), (_, Err(two)), (_, Ok(three))] = &runs[..] else {
            panic!("{runs:?}");
        };
        let call = one.calls().next().unwrap();
        assert_eq!((&call.to_string()[..], call.value()), ("f(1)", Some("7")));
        assert_eq!(Vec::from_iter(one.output()), ["a b"]);
        assert_eq!(two.0, "not with 2");
        assert_eq!(three.call_at(three.end()).to_string(), "f()");
        assert_eq!(three.event(three.end()), Event::Stopped(Limit::Memory));
        assert_eq!(three.output().count(), 0);
    }
}
