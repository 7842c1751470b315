//! The words that are known by name. A list can be read without them, but where they stand they bind.

use std::{collections::HashMap, sync::LazyLock};

use strum::{EnumMessage, VariantArray};

use super::{Kind, Token, token::is_unspaced};
use crate::text::pegs::PegNames;

/// What a word means. The `message` of each lists the words that mean it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, EnumMessage, VariantArray)]
pub enum Sense {
    #[strum(
        message = "from off source src origin frm von vom desde depuis dal dalla van från fra dari od từ από с со из от з із من از 从 從 由"
    )]
    From,
    /// `do` is "from" in Portuguese and "to" in Polish, so it never turns a move round.
    #[strum(message = "de del do du da z ze")]
    MaybeFrom,
    #[strum(
        message = "to onto into target dest dst destination nach auf zu zum zur vers à sur hacia hasta para pra ao al alla a naar till til ke na sang đến στο на в к до إلى الى به 到 至 往 向 から 에서"
    )]
    To,
    /// The peg that a move does not use.
    #[strum(
        message = "via using through with spare aux auxiliary helper temp tmp buffer by über mit usando через 借助 经过"
    )]
    Via,
    #[strum(
        message = "tower peg rod pole post stack pillar needle column stick turm stab torre tour tige poste pino haste"
    )]
    Peg,
    #[strum(
        message = "disk disc ring plate piece block scheibe disque disco schijf skiva krążek dysk cakram piringan đĩa диск кольцо 盘 盤 碟 ディスク 원반 원판"
    )]
    Disk,
    /// A line about several disks is no move.
    #[strum(
        message = "disks discs rings plates pieces scheiben disques discos dischi schijven krążków дисков диска колец 个盘 个圆盘 枚"
    )]
    Disks,
    #[strum(
        message = "step schritt zug paso passo movimiento movimento étape etape stap steg krok langkah шаг ход depth level"
    )]
    Step,
    #[strum(
        message = "move moving moved mov mv shift put take transfer bewege lege verschiebe mover mueve mova muovi sposta déplacer déplace verplaats flytta переместить переложить перенести"
    )]
    Move,
    /// A trace of the recursion.
    #[strum(
        message = "call calls calling called entering exit exiting leave leaving return returns returning returned recurse recursing recursion recursive solve solving debug trace aufruf llamada chamada appel вызов 调用"
    )]
    Call,
    /// A statement of the task.
    #[strum(message = "hanoi hanoï goal plan task problem puzzle")]
    Title,
    #[strum(
        message = "total moves steps count movements züge zügen schritte insgesamt movimientos pasos movimentos coups mouvements déplacements mosse zetten ходов шагов всего"
    )]
    Total,
    #[strum(message = "seconds secs sec ms µs ns milliseconds elapsed")]
    Time,
    #[strum(
        message = "enter input type give how eingeben wie ingrese introduzca digite informe entrez inserisci podaj masukkan введите 输入 輸入 入力 枚数 입력"
    )]
    Prompt,
    /// What a prompt asks for.
    #[strum(
        message = "number no many n height size value anzahl viele número numero nombre cantidad quantidade jumlah количество число номер nr"
    )]
    Amount,
    /// What a program prints for a value that it does not have.
    #[strum(message = "none null nil nan undefined div ref err error true false")]
    Nothing,
    #[strum(message = "print printf println puts putstrln cout writeline writeln echo console")]
    Print,
    /// A word of ordinary talk, which a move seldom has.
    #[strum(message = "i my and or but not is are was cannot")]
    Chatter,
}

fn entries() -> impl Iterator<Item = (&'static str, Sense)> {
    Sense::VARIANTS.iter().flat_map(|&sense| {
        let words = sense.get_message().unwrap_or_default().split(' ');
        words.map(move |word| (word, sense))
    })
}

static SENSES: LazyLock<HashMap<&str, Sense>> = LazyLock::new(|| entries().collect());
static UNSPACED: LazyLock<Vec<(&str, Sense)>> = LazyLock::new(|| {
    let unspaced = entries().filter(|(word, _)| word.starts_with(is_unspaced));
    unspaced.collect()
});

pub fn sense(token: &Token) -> Option<Sense> {
    (token.kind == Kind::Word).then(|| sense_of(token.text))?
}

/// Also of a key such as `fromPeg`. Where a script has no spaces, the last known word in the run counts.
pub fn sense_of(word: &str) -> Option<Sense> {
    if word.starts_with(is_unspaced) {
        let found = UNSPACED.iter().filter_map(|&(known, sense)| {
            Some((word.rfind(known)? + known.len(), known.len(), sense))
        });
        let last = found.max_by_key(|&(end, length, _)| (end, length));
        return last.map(|(.., sense)| sense);
    }
    let word = word.to_lowercase();
    let endings = ["peg", "rod", "tower", "pole", "id"];
    let stem = endings.iter().find_map(|ending| word.strip_suffix(ending));
    SENSES.get(&*word).or_else(|| SENSES.get(stem?)).copied()
}

/// As [`sense`], but of a run with no spaces only the start counts.
pub fn first_sense(token: &Token) -> Option<Sense> {
    let word = token.text;
    let end = word.char_indices().nth(3).filter(|&(_, c)| is_unspaced(c));
    let start = &word[..end.map_or(word.len(), |(at, _)| at)];
    sense_of(start.trim_end_matches(['从', '從', '由']))
}

/// Whether a word asks for input. With no spaces, that may be anywhere in the run.
pub fn asks(token: Token) -> bool {
    let is_inside =
        |&(word, sense): &(&str, Sense)| sense == Sense::Prompt && token.text.contains(word);
    sense(&token) == Some(Sense::Prompt) || UNSPACED.iter().any(is_inside)
}

pub fn mentions(tokens: &[Token], wanted: &[Sense]) -> bool {
    let mut senses = tokens.iter().filter_map(sense);
    senses.any(|sense| wanted.contains(&sense))
}

/// The usual names of the left, middle and right pegs. The first of each stands in for a peg that
/// a list never uses.
const FAMILIES: [[&str; 3]; 8] = [
    ["1", "2", "3"],
    ["0", "1", "2"],
    ["a", "b", "c"],
    ["x", "y", "z"],
    ["l", "m c", "r"],
    ["s", "spare a h i t", "d e"],
    ["s f", "spare a h v", "t"],
    [
        "left source src start origin first 1st initial beg one links quelle gauche départ origen origem izquierda 左 甲",
        "middle mid center centre spare aux auxiliary helper temp tmp via buffer intermediate second 2nd two mitte hilfe milieu auxiliar centro 中 中央 乙",
        "right target destination dest dst goal end final third 3rd last three rechts ziel droite arrivée destino derecha 右 丙",
    ],
];

/// The three pegs from left to right, if the names in use say what that order is.
pub fn peg_row(names: &[&str]) -> Option<[String; 3]> {
    // `peg1`, `tower_b`: what differs is the end.
    let stem = names.first()?.strip_suffix(|_: char| true)?;
    let ending = |name: &&'_ str| {
        let ending = name.strip_prefix(stem)?;
        // `it` and `is` are not the pegs `t` and `s`.
        let is_word = name.bytes().all(|byte| byte.is_ascii_lowercase())
            || name.bytes().all(|byte| byte.is_ascii_uppercase());
        let is_set_off = !is_word || stem.is_empty() || sense_of(stem) == Some(Sense::Peg);
        (ending.chars().count() == 1 && is_set_off).then(|| ending.to_owned())
    };
    row_of(names).or_else(|| {
        let mut endings: Vec<_> = names.iter().map(ending).collect::<Option<_>>()?;
        endings.sort_unstable();
        // `P Q R` are in order, but `O A D` are initials.
        let in_order = || {
            let row = <[String; 3]>::try_from(endings.clone()).ok()?;
            let (first, last) = (row[0].chars().next()?, row[2].chars().next()?);
            (u32::from(first) + 2 == u32::from(last)).then_some(row)
        };
        let usual = row_of(&endings.iter().map(String::as_str).collect::<Vec<_>>());
        Some(usual.or_else(in_order)?.map(|end| format!("{stem}{end}")))
    })
}

/// Where each of these pegs stands, from 1 on the left, if the names say.
pub fn places(names: &PegNames) -> Option<[usize; 3]> {
    let row = peg_row(&names.0.each_ref().map(String::as_str))?;
    let place = |name: &String| 1 + row.iter().take_while(|other| *other != name).count();
    Some(names.0.each_ref().map(place))
}

fn row_of(names: &[&str]) -> Option<[String; 3]> {
    let is_upper = names.iter().all(|name| !name.contains(char::is_lowercase));
    FAMILIES.iter().find_map(|family| {
        let mut row = [None; 3];
        for &name in names {
            let lower = name.to_lowercase();
            let is_there = |words: &&str| words.split(' ').any(|word| word == lower);
            let place = family.iter().position(is_there)?;
            if row[place].replace(name).is_some() {
                return None;
            }
        }
        Some(std::array::from_fn(|place| {
            let usual = family[place].split(' ').next().unwrap_or_default();
            match row[place] {
                Some(name) => name.to_owned(),
                None if is_upper => usual.to_uppercase(),
                None => usual.to_owned(),
            }
        }))
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_word_is_known_inside_a_key_or_a_run() {
        let senses = ["FROM", "toPeg", "移动到", "fir"].map(sense_of);
        assert_eq!(
            senses,
            [Some(Sense::From), Some(Sense::To), Some(Sense::To), None]
        );
    }

    #[test]
    fn usual_names_have_an_order_and_fill_in_the_third() {
        for (names, row) in [
            (&["C", "A"][..], Some("A B C")),
            (&["rod3", "rod1"], Some("rod1 rod2 rod3")),
            (&["R", "P", "Q"], Some("P Q R")),
            (&["O", "A", "D"], None),
            (&["it", "is"], None),
        ] {
            assert_eq!(peg_row(names).map(|row| row.join(" ")).as_deref(), row);
        }
    }
}
