//! What students type.

use proptest::prelude::*;

use super::Form;
use crate::{puzzle::Disks, testing::seeded, text::pegs::PegNames};

const FOUR_DISKS: Form = Form::Position(Disks::capped(4));
const FORMS: [Form; 5] = [Form::Number, Form::Move, FOUR_DISKS, Form::Call, Form::Peg];

/// The answer as letters write it, or the refusal.
fn read(form: Form, text: &str, names: &str) -> Result<String, String> {
    form.read(text, &names.parse().unwrap())
        .map(|answer| answer.write(&PegNames::letters()))
        .map_err(|error| error.0)
}

#[test]
fn every_usual_spelling_is_read() {
    for (form, meaning, spellings) in [
        (
            Form::Move,
            "C B",
            "peg 3 to peg 2|C->B|c b|CB|3 2|32|(3, 2)|C → B|c-b|CtoB|Ｃ　Ｂ|３２|from C to B.",
        ),
        (
            Form::Move,
            "C B",
            "to B from C|B <- C|move the top disk from peg C onto peg B|peg3 peg2|\"c,b\"",
        ),
        (
            Form::Move,
            "disk 2 C B",
            "disk 2 from C to B|Move disk 2 from 3 to 2|carry disk 2 C→B|disk2: 3 2",
        ),
        (
            Form::Move,
            "disk 2 C B",
            "move 2 from 3 to 2|C to B, disk 2",
        ),
        (
            Form::Call,
            "move(3, A, B, C)",
            "move(3, A, B, C)|3 disks A to B|move 3 disks A→B|3,a,b,c|3ABC|3 1 2 3",
        ),
        (
            Form::Call,
            "move(3, A, B, C)",
            "hanoi(3,'A','B','C');|n=3, spare=C, src=A, dst=B|3 from A to B via C",
        ),
        (
            Form::Number,
            "1023",
            "1023|1,023|1 023|2^10-1|2¹⁰ − 1|１，０２３|1023 moves|= 1023.|step 1023|2×512-1",
        ),
        (
            FOUR_DISKS,
            "ABBA",
            "ABBA|abba|1221|a b b a|A, B, B, A|[A,B,B,A]|[[4,1],[3,2],[]]|ＡＢＢＡ",
        ),
        (
            Form::Number,
            "4",
            "disk 4|Four|4th|the 4th move|4 calls|four disks",
        ),
        (Form::Number, "0", "none|zero"),
        (Form::Number, "110", "1 1 0"),
        (Form::Peg, "B", "B|b|2|peg B|on peg 2"),
    ] {
        for text in spellings.split('|') {
            assert_eq!(read(form, text, "A,B,C").as_deref(), Ok(meaning), "{text}");
        }
    }
}

#[test]
fn the_pegs_own_names_come_first() {
    for (form, text, names, meaning) in [
        (Form::Move, "Right to MID", "left,mid,right", "C B"),
        (Form::Move, "3 2", "left,mid,right", "C B"),
        (Form::Move, "to M from R", "left,mid,right", "C B"),
        (FOUR_DISKS, "LMML", "left,mid,right", "ABBA"),
        (Form::Move, "A B", "C,B,A", "C B"),
        (Form::Move, "2 1", "0,1,2", "C B"),
        (Form::Move, "to via", "from,via,to", "C B"),
        (Form::Move, "t3->t2", "t1,t2,t3", "C B"),
        (
            Form::Call,
            "move(3, src, aux, dst)",
            "src,aux,dst",
            "move(3, A, B, C)",
        ),
        (FOUR_DISKS, "左中中左", "左,中,右", "ABBA"),
    ] {
        assert_eq!(read(form, text, names).as_deref(), Ok(meaning), "{text}");
    }
    assert!(read(Form::Move, "1 3", "0,1,2").is_err());
}

#[test]
fn text_that_is_no_answer_is_told_how_to_be_one() {
    for (form, texts, advice) in [
        (
            Form::Move,
            "|A|A A|A D|A B C|not A to C|A to B or C|disk 0 A C|1 2 3|?",
            "two pegs",
        ),
        (
            Form::Call,
            "A B C|move(3, A, B)x|move(3, A, B, B)|3|99999999999 A B|move(n-1, A, B, C)",
            "like move(",
        ),
        (FOUR_DISKS, "ABC|ABCAB|ABCD|dunno", "largest disk first"),
        (
            Form::Number,
            "many|moves|101₂|1 2|2.5|th",
            "in digits, like 12.",
        ),
        (Form::Call, "move(n-1, B, C, A)", "disks as a number"),
        (Form::Move, "disk 1 to B|to b", "leaves too"),
        (Form::Number, "2^99999", "limit"),
        (Form::Peg, "D|A B", "one peg"),
    ] {
        for text in texts.split('|') {
            let refusal = read(form, text, "A,B,C").unwrap_err();
            assert!(refusal.contains(advice), "{text}: {refusal}");
        }
    }
}

proptest! {
    #![proptest_config(seeded(3000))]

    #[test]
    fn whatever_is_read_is_written_and_read_back(
        text in "([abcABC0-4 ,.()\\[\\]^²]| to |from |->|<-|disk |move|\\PC|\n){0,9}",
        names in prop::sample::select(vec!["A,B,C", "1,2,3", "0,1,2", "left,mid,right", "from,via,to"]),
    ) {
        let names: PegNames = names.parse().unwrap();
        for form in FORMS {
            match form.read(&text, &names) {
                Ok(answer) => prop_assert_eq!(form.read(&answer.write(&names), &names), Ok(answer)),
                Err(refusal) => prop_assert!(!refusal.0.contains(char::is_control)),
            }
        }
    }
}
