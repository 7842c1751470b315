//! The likeliest old encoding of a list of names. The general detector knows nothing of Mac Roman,
//! and a few Chinese names are too little for it to go on.

use encoding_rs::{Encoding, GBK, MACINTOSH};

use crate::text::decode::likeliest_code_page;

const COMMON_CHINESE_SURNAMES: &str = "\
    王李张刘陈杨黄赵吴周徐孙马朱胡郭何高林罗郑梁谢宋唐许韩冯邓曹彭曾肖田董袁潘于蒋蔡余杜叶程苏魏吕丁任沈\
    姚卢姜崔钟谭陆汪范金石廖贾夏韦付方白邹孟熊秦邱江尹薛闫段雷侯龙史陶黎贺顾毛郝龚邵万钱严覃武戴莫孔向汤";

pub fn of_names(bytes: &[u8]) -> &'static Encoding {
    let read_as = |encoding: &'static Encoding| encoding.decode_without_bom_handling(bytes);
    let (chinese, has_errors) = read_as(GBK);
    if !has_errors && is_mostly_chinese_names(&chinese) {
        return GBK;
    }
    let guess = likeliest_code_page(bytes);
    let (guessed, mac) = (read_as(guess).0, read_as(MACINTOSH).0);
    // Only old Mac programs end a line with a lone carriage return.
    let has_mac_lines = bytes.contains(&b'\r') && !bytes.contains(&b'\n');
    if !has_misspelling(&mac) && (has_mac_lines || has_misspelling(&guessed)) {
        MACINTOSH
    } else {
        guess
    }
}

fn is_mostly_chinese_names(text: &str) -> bool {
    let is_name = |word: &str| {
        (2..=3).contains(&word.chars().count())
            && word.starts_with(|c| COMMON_CHINESE_SURNAMES.contains(c))
    };
    let lines = text.split(['\r', '\n']).filter(|line| !line.is_ascii());
    let has_name = |line: &&str| line.split(|c: char| c.is_ascii()).any(is_name);
    lines.clone().filter(has_name).count() * 2 > lines.count()
}

/// Whether a character outside ASCII stands where no name in Latin letters would have it, as when
/// Mac Roman's `José`, `Müller` and `Zoë` are read as `JosŽ`, `MŸller` and `Zo‘`.
fn has_misspelling(text: &str) -> bool {
    let letters: Vec<char> = format!(" {text} ").chars().collect();
    letters.windows(3).any(|three| {
        let (before, c, after) = (three[0], three[1], three[2]);
        let is_latin = c.is_alphabetic() && ('À'..='ž').contains(&c);
        let is_inside_word = before.is_lowercase() || before.is_uppercase() && after.is_lowercase();
        match c {
            _ if c.is_ascii() || c.is_whitespace() => false,
            '’' => before.is_lowercase() && !after.is_uppercase(),
            '–' | '—' => before.is_lowercase() && after.is_lowercase(),
            _ if is_latin => c.is_uppercase() && is_inside_word,
            _ => true,
        }
    })
}

#[cfg(test)]
mod tests {
    use encoding_rs::{EUC_KR, SHIFT_JIS, WINDOWS_1250, WINDOWS_1251, WINDOWS_1252};

    use super::*;

    #[test]
    fn a_short_list_is_read_as_it_was_written() {
        for (encoding, list) in [
            (MACINTOSH, "José García\nZoë Müller\n"),
            (MACINTOSH, "name,id\nRenée,1\n"),
            (MACINTOSH, "María Núñez\n"),
            (MACINTOSH, "Björn\rAnn\r"),
            (GBK, "张伟\n王芳\n"),
            (GBK, "name,id\n李娜,1\n"),
            (WINDOWS_1252, "José García\rZoë Müller\r"),
            (WINDOWS_1252, "Ann O’Neil\nÉlodie Strauß\n"),
            (WINDOWS_1250, "Miloš Dvořák\nŠárka Černá\n"),
            (WINDOWS_1251, "Анна Петрова\nБорис Иванов\n"),
            (SHIFT_JIS, "山田 太郎\n佐藤 花子\nすずき ゆき\n"),
            (EUC_KR, "김민준\n이서연\n박지훈\n"),
        ] {
            let (bytes, _, _) = encoding.encode(list);
            assert_eq!(of_names(&bytes).decode(&bytes).0, list);
        }
    }
}
