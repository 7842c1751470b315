//! The commands beside `yes` and GMP. Needs GNU coreutils and time, a C compiler and GMP's headers.

mod support;

use std::{fs, path::Path, process::Command};

use dashu_int::UBig;
use support::{
    Outcome,
    Target::{AtLeast, AtMost},
    in_turns, report, time,
};

const READER: &str = "dd bs=128K of=/dev/null status=none";
const GIB: u64 = 1 << 30;

/// Runs shell lines in a scratch folder, with `$0` as the program.
struct Shell<'a>(&'a Path);

impl Shell<'_> {
    fn output(&self, line: &str) -> String {
        let mut shell = Command::new("bash");
        let output = shell
            .args(["-c", line, env!("CARGO_BIN_EXE_hanoi")])
            .env("LC_ALL", "C")
            .current_dir(self.0)
            .output();
        let output = output.expect("bash is missing");
        assert!(
            output.status.success(),
            "{line}: {}",
            String::from_utf8_lossy(&output.stderr)
        );
        String::from_utf8_lossy(&output.stdout).into_owned()
    }

    fn seconds<const N: usize>(&self, rounds: usize, lines: [&str; N]) -> [f64; N] {
        in_turns(rounds, |which| time(|| _ = self.output(lines[which])))
    }

    /// The peak memory in MiB of the command that `{}` stands before.
    fn peak(&self, line: &str) -> Outcome<f64> {
        self.output(&line.replace("{}", "/usr/bin/time -f %M -o peak"));
        Ok(fs::read_to_string(self.0.join("peak"))?
            .trim()
            .parse::<f64>()?
            / 1024.0)
    }
}

fn main() -> Outcome {
    let folder = tempfile::tempdir()?;
    let shell = Shell(folder.path());
    streaming(&shell)?;
    equivalent(&shell)
}

fn streaming(shell: &Shell<'_>) -> Outcome {
    for (args, moves) in [
        ("30", 2u64.pow(30) - 1),
        ("19 --solver earl", 3u64.pow(19) - 1),
    ] {
        let bytes = 4 * moves;
        let baseline = format!("yes | {READER} iflag=count_bytes,fullblock count={bytes}");
        let lines = [
            format!("$0 moves {args} | {READER} iflag=fullblock"),
            baseline,
        ];
        // A pipe's rate can change fourfold with where the two ends run, so neighbours are compared.
        let mut pairs: Vec<_> = (0..15)
            .map(|_| shell.seconds(1, [&lines[0], &lines[1]]))
            .collect();
        pairs.sort_by(|[a, b], [c, d]| (b / a).total_cmp(&(d / c)));
        let [ours, yes] = pairs[pairs.len() / 2];
        let rate = |seconds: f64| bytes as f64 / GIB as f64 / seconds;
        let peak = shell.peak(&format!("{{}} $0 moves {args} | {READER}"))?;
        println!(
            "moves {args}: {:.2} GiB/s in {peak:.1} MiB; yes: {:.2} GiB/s",
            rate(ours),
            rate(yes)
        );
        report("byte rate / yes", yes / ours, AtLeast(0.8));
    }
    Ok(())
}

fn equivalent(shell: &Shell<'_>) -> Outcome {
    shell.output(&format!(
        "cc -O2 '{}/benches/gmp.c' -lgmp -o gmp",
        env!("CARGO_MANIFEST_DIR")
    ));
    let mut random = fastrand::Rng::with_seed(1883);
    for disks in [100_000, 1_000_000] {
        let step = UBig::from_le_bytes(&(0..disks / 8).map(|_| random.u8(..)).collect::<Vec<_>>());
        fs::write(shell.0.join(disks.to_string()), format!("{disks} {step}\n"))?;
        let answer: UBig = shell.output(&format!("$0 earl < {disks}")).trim().parse()?;
        fs::write(
            shell.0.join("digits"),
            format!("{step}\n{}\n", answer.in_radix(3)),
        )?;
    }
    assert!(shell.output("./gmp < digits") == shell.output("$0 earl < 1000000"));
    let lines = [
        "$0 earl < 1000000",
        "$0 earl < 100000",
        "./gmp < digits",
        "true",
    ]
    .map(|line| format!("{line} > /dev/null"));
    let [large, small, gmp, idle] = shell.seconds(21, lines.each_ref().map(String::as_str));
    let [large, small, gmp] = [large, small, gmp].map(|seconds| 1e3 * (seconds - idle));
    println!("earl: {large:.1} ms with 10^6 disks, {small:.1} ms with 10^5; GMP: {gmp:.1} ms");
    report("10^6 disks / GMP", large / gmp, AtMost(2.5));
    report("10^6 disks / 10^5 disks", large / small, AtMost(30.0));
    Ok(())
}
