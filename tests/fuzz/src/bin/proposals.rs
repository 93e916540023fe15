//! A language model's replies, parted by form feeds: as proposals, and as answers.

#![no_main]

use likewise::{Answer, Request};
use likewise_fuzz::{Task, exercise};

libfuzzer_sys::fuzz_target!(|text: &str| {
    let Some((task, replies)) = Task::named_by(text) else { return };
    let mut session = task.session.clone();
    replies.split('\x0C').for_each(|reply| session.add_proposal(reply).unwrap());
    if let Ok(reviews) = session.review_proposals(None) {
        assert_eq!(reviews.len(), replies.split('\x0C').count());
    }
    _ = session.proposal_prompt(Request::Retry);
    _ = session.proposal_prompt(Request::Programs(replies));

    let Ok(learned) = session.learn(None) else { return };
    if let Ok(program) = learned.program() {
        exercise(program, &task.rows());
    }
    if let Ok(fragments) = session.useful_fragments(&learned) {
        session.add_fragments(&fragments).unwrap();
    }
    if let Some(question) = learned.question() {
        _ = session.answer(question, Answer::Model(replies));
    }
});
