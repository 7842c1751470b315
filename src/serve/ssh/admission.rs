//! Gives a student their seat, after asking who they are if there is a doubt.

use std::sync::Arc;

use tokio::time::timeout;

use super::{logins::Place, session::Request};
use crate::serve::{
    limits,
    room::{
        Room,
        newcomer::Newcomer,
        seat::{NoSeat, Seat},
    },
};

const CONTROL_C: u8 = 3;
const LONGEST_ANSWER: usize = 8;
const PROMPT: &str = "Type the number, then Enter: ";

/// The student's seat, or else what to tell them. Until then they are one more unfinished login.
pub async fn admit(
    request: &Request,
    mut place: Place,
    room: &Arc<Room>,
) -> Result<Seat, &'static str> {
    let address = place.address;
    let mut ask = async |question: String, most: usize| {
        let answer = tokio::select! {
            answer = timeout(limits::LOGIN_TIME, read_number(request, question, most)) => answer.ok().flatten(),
            _ = &mut place.evicted => None,
            () = room.closed() => None,
        };
        if answer.is_none() {
            _ = request.send(b"\r\n".into()).await;
        }
        answer.ok_or("you have not joined")
    };
    let list = room.state().list.clone();
    let mut newcomer = Newcomer::new(&request.user, list);
    if !newcomer.choices.is_empty() {
        let mut question = "Which are you?\r\n".to_owned();
        for ((name, _), number) in newcomer.choices.iter().zip(1..) {
            question += &format!("  {number}  {name}\r\n");
        }
        question += "  0  none of these: I get a new row\r\n";
        newcomer.choose(ask(question, newcomer.choices.len()).await?);
    }
    loop {
        match Seat::take(room, &newcomer, address).await {
            Ok(seat) => return Ok(seat),
            Err(NoSeat::Full) => return Err("the class is full: try again when someone has left"),
            Err(NoSeat::InUse) => {
                let question = format!(
                    "{} is in the class already, in another window. Is that you?\r\n  \
                     1  yes: carry on here, and close the other window\r\n  \
                     0  no: I am someone else, and get a new row\r\n",
                    newcomer.name
                );
                newcomer.answer_whether_seated(ask(question, 1).await? == 1);
            }
        }
    }
}

/// Shows `text`, and reads lines until one is a number from 0 to `most`. None if they leave.
async fn read_number(request: &Request, mut text: String, most: usize) -> Option<usize> {
    let mut arrivals = request.inbox.subscribe();
    let mut line = String::new();
    text += PROMPT;
    loop {
        request.send(std::mem::take(&mut text).into()).await.ok()?;
        let inbox = arrivals.wait_for(|it| it.has_ended || !it.bytes.is_empty());
        inbox.await.ok()?;
        // A key at a time, since what follows the answer is meant for the class.
        let mut key = None;
        request
            .inbox
            .send_modify(|inbox| key = (!inbox.bytes.is_empty()).then(|| inbox.bytes.remove(0)));
        let echo = match (key?, line.parse()) {
            (CONTROL_C, _) => return None,
            (b'\r' | b'\n', Ok(number)) if number <= most => {
                return request.send(b"\r\n".into()).await.ok().map(|()| number);
            }
            (b'\r' | b'\n', _) if !line.is_empty() => {
                line.clear();
                text = format!("\r\n{PROMPT}");
                continue;
            }
            (key @ b'!'..=b'~', _) if line.len() < LONGEST_ANSWER => {
                line.push(key.into());
                char::from(key).to_string()
            }
            (b' '..=b'~', _) => continue,
            // Backspace.
            _ => "\x08 \x08".repeat(std::mem::take(&mut line).len()),
        };
        // Without a terminal, the client shows what is typed.
        if request.has_terminal {
            text = echo;
        }
    }
}
