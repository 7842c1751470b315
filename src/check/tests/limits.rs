//! Lists that never end, and texts past a limit.

use super::*;

/// `start`, and then `again` for ever.
fn endless(start: &str, again: &str) -> String {
    struct Repeat(Vec<u8>, usize);
    impl Read for Repeat {
        fn read(&mut self, buffer: &mut [u8]) -> std::io::Result<usize> {
            let length = (&self.0[self.1..]).read(buffer)?;
            self.1 = (self.1 + length) % self.0.len();
            Ok(length)
        }
    }
    let source = start.as_bytes().chain(Repeat(again.repeat(4096).into(), 0));
    said_of(grade(source, &on_abc(3)))
}

#[test]
fn an_endless_list_with_a_fault_gets_its_verdict() {
    let said = endless("", "A C\nA B\n");
    assert!(said.starts_with("illegal: 3 disks from A to C, fails at move 3 on line 3"));
    assert!(said.contains("endless loop"), "{said}");
}

#[test]
fn an_endless_legal_list_is_a_loop_even_if_it_passes_the_goal() {
    let said = endless(&(dave(3, "{f} {t}").join("\n") + "\nC B\n"), "B C\nC B\n");
    assert!(
        said.starts_with("unfinished") && said.contains("in a loop"),
        "{said}"
    );
}

#[test]
fn endless_text_with_no_move_names_the_limit() {
    assert!(endless("", "Again\n").contains("first 5,000 lines"));
    assert!(endless("A -> C\nA -> B\nC -> B\n", "\n").contains("1,048,576 lines"));
}

#[test]
fn a_list_may_start_late_but_not_in_long_prose() {
    let list = dave(3, "{f} -> {t}").join("\n");
    assert_infers(&("Waiting\n".repeat(3000) + &list), &["optimal: 3 disks"]);
    let commentary = format!("{}\n", "so ".repeat(300)).repeat(2400);
    for text in [
        format!("```\nA -> B\n```\n{commentary}```\n{list}\n```"),
        format!("A -> B\nA -> B\n{commentary}```\n{list}\n```"),
    ] {
        let said = said(text, &Stated::default());
        assert!(
            said.starts_with("unreadable") && said.contains("2 MiB"),
            "{said}"
        );
    }
}

#[test]
fn a_garbage_disk_is_a_fault_and_sets_no_task() {
    for garbage in ["4196112", "-1", "99999999999999999999999"] {
        let list = dave(3, "Move disk {d} from {f} to {t}").join("\n");
        let text = list.replace("disk 3", &format!("disk {garbage}"));
        assert_infers(&text, &["illegal: 3 disks", "move 4", "no such disk"]);
    }
}
