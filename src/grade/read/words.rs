//! The few words that are known by name. They only settle what a list's structure leaves open.

use std::{collections::HashMap, sync::LazyLock};

use super::token::{Record, Token};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sense {
    From,
    To,
    /// `de` and `a`, which are also articles.
    MaybeFrom,
    MaybeTo,
    Disk,
    /// A line about several disks is no move.
    Disks,
    Step,
    Total,
    Time,
    Title,
    Prompt,
}

static SENSES: LazyLock<HashMap<&str, Sense>> = LazyLock::new(|| {
    let lists = [
        (
            Sense::From,
            "from source src origin von vom desde depuis da dal dalla van från fra dari od с со из от з 从 從",
        ),
        (
            Sense::To,
            "to onto into target dest dst destination nach auf zu zum zur vers à sur hacia para al alla naar till til ke na на в 到 移到 移动到",
        ),
        (Sense::MaybeFrom, "de del do du z"),
        (Sense::MaybeTo, "a"),
        (
            Sense::Disk,
            "disk disc ring plate piece block scheibe disque disco schijf skiva krążek dysk диск кольцо 盘 盘子 圆盘 円盤 원반 원판",
        ),
        (
            Sense::Disks,
            "disks discs rings plates scheiben disques discos dischi schijven дисков диска",
        ),
        (
            Sense::Step,
            "step schritt zug paso passo étape etape stap steg krok шаг ход depth level time",
        ),
        (
            Sense::Total,
            "total moves steps count movements züge zügen schritte insgesamt movimientos pasos movimentos coups mouvements déplacements mosse zetten ходов шагов всего",
        ),
        (
            Sense::Time,
            "seconds secs sec ms µs ns milliseconds elapsed",
        ),
        (Sense::Title, "hanoi hanoï solve solving solved solution"),
        (
            Sense::Prompt,
            "enter input many number anzahl eingeben ingrese introduzca cuántos digite quantos entrez combien inserisci введите 请输入",
        ),
    ];
    lists
        .into_iter()
        .flat_map(|(sense, words)| words.split(' ').map(move |word| (word, sense)))
        .collect()
});

/// Also of a key such as `from_peg` or `diskId`.
pub fn sense(record: &Record, token: &Token) -> Option<Sense> {
    if !token.is_word {
        return None;
    }
    let word = record.spelling(token).to_lowercase();
    let word = word.trim_end_matches(|c: char| c.is_ascii_digit());
    let stem = ["peg", "rod", "tower", "pole", "id"]
        .iter()
        .find_map(|suffix| word.strip_suffix(suffix));
    SENSES
        .get(word)
        .or_else(|| SENSES.get(stem.unwrap_or(word).split('_').next()?))
        .copied()
}

pub fn mentions(record: &Record, wanted: Sense) -> bool {
    record
        .tokens
        .iter()
        .any(|token| sense(record, token) == Some(wanted))
}

/// Whether a record has the words of a title, a prompt or a total.
pub fn is_caption(record: &Record) -> bool {
    [Sense::Title, Sense::Prompt, Sense::Total, Sense::Disks]
        .into_iter()
        .any(|sense| mentions(record, sense))
}

/// The usual names of the left, middle and right pegs. The first of each stands in for a peg that
/// a list never uses.
const FAMILIES: [[&str; 3]; 8] = [
    ["1", "2", "3"],
    ["0", "1", "2"],
    ["a", "b", "c"],
    ["x", "y", "z"],
    ["l", "m c", "r"],
    ["s", "a h i t", "d e"],
    ["s f", "a h v", "t"],
    [
        "left source src start origin first initial beg one links quelle gauche départ origen origem izquierda 左 甲",
        "middle mid center centre spare aux auxiliary helper temp tmp via buffer intermediate second two mitte hilfe milieu auxiliar centro 中 中央 乙",
        "right target destination dest dst goal end final third last three rechts ziel droite arrivée destino derecha 右 丙",
    ],
];

/// The `a` of `tower_a`, and the `1` of `t1`.
pub fn without_peg_word(name: &str) -> Option<&str> {
    let rest = ["tower", "peg", "rod", "pole", "post", "stack"]
        .iter()
        .find_map(|word| name.strip_prefix(word));
    let numbered = || {
        name.strip_prefix(['t', 'p'])
            .filter(|rest| rest.starts_with(|c: char| c.is_ascii_digit()))
    };
    rest.map(|rest| rest.trim_start_matches('_'))
        .or_else(numbered)
}

pub fn is_usual_peg(name: &str) -> bool {
    row_of(&[name]).is_some()
}

/// The three pegs from left to right, if the names in use say what that order is.
pub fn peg_row(names: &[&str]) -> Option<[String; 3]> {
    // `peg1`, `tower_b`: what differs is the end.
    let stem = names
        .first()
        .map_or("", |name| name.strip_suffix(|_: char| true).unwrap_or(name));
    let endings: Option<Vec<&str>> = names.iter().map(|name| name.strip_prefix(stem)).collect();
    let endings =
        endings.filter(|endings| endings.iter().all(|ending| ending.chars().count() == 1));
    row_of(names).or_else(|| {
        let mut endings = endings?;
        endings.sort_unstable();
        // `P Q R` are in order, but `O A D` are initials.
        let in_order = || {
            let row = <[&str; 3]>::try_from(&endings[..]).ok()?;
            let (first, last) = (row[0].chars().next()?, row[2].chars().next()?);
            (u32::from(first) + 2 == u32::from(last)).then(|| row.map(String::from))
        };
        Some(
            row_of(&endings)
                .or_else(in_order)?
                .map(|ending| format!("{stem}{ending}")),
        )
    })
}

fn row_of(names: &[&str]) -> Option<[String; 3]> {
    FAMILIES.iter().find_map(|family| {
        let mut row = [None; 3];
        for &name in names {
            let lower = name.to_lowercase();
            let place = family
                .iter()
                .position(|words| words.split(' ').any(|word| word == lower))?;
            if row[place].replace(name).is_some() {
                return None;
            }
        }
        let is_upper = names.iter().all(|name| !name.contains(char::is_lowercase));
        Some(std::array::from_fn(|place| {
            let usual = family[place].split(' ').next().unwrap_or_default();
            row[place].map_or_else(
                || {
                    if is_upper {
                        usual.to_uppercase()
                    } else {
                        usual.to_owned()
                    }
                },
                String::from,
            )
        }))
    })
}
