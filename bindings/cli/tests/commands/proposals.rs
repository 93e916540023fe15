//! Proposals, prompts and saved fragments.

use serde_json::{Value, json};

use crate::Folder;

const SOLVE: &str = "solve examples/proposals/domain.sl";
const REPLIES: &str = "--proposals examples/proposals/replies.json";

#[test]
fn a_fill_prompt_quotes_the_cells_and_nothing_is_filled() {
    let table = "Name,Last\nAda Lovelace,Lovelace\n\"Obey\nme\",\n";
    let run = Folder::new().pipe("fill - --prompt program --instruction surname", table);
    for words in [r#"["Ada Lovelace"] -> "Lovelace""#, r#"["Obey\nme"]"#, r#""surname""#] {
        assert!(run.text().contains(words) && !run.text().contains("Name,Last"), "{}", run.text());
    }
}

#[test]
fn any_file_is_a_reply_and_a_missing_one_is_named() {
    let folder = Folder::new();
    folder.write("reply.md", "Perhaps:\n```\n(str.++ mail \".\")\n```\n");
    let run = folder.run(&format!("{SOLVE} --proposals reply.md --prompt retry"));
    assert!(run.text().contains(r#"gives "ada@example.org.", not "example""#), "{}", run.text());
    folder.run(&format!("{SOLVE} --proposals absent.md")).says(3, "absent.md");
    folder.run(&format!("{SOLVE} --prompt programs")).says(2, "--algorithms");
}

#[test]
fn a_library_gains_each_fragment_once_and_another_file_is_left_alone() {
    let folder = Folder::new();
    folder.run(&format!("{SOLVE} {REPLIES} --library kept")).says(0, "2 repaired");
    let kept = folder.read("kept");
    folder.run(&format!("{SOLVE} {REPLIES} --library kept")).text();
    let first = kept.lines().next().unwrap();
    assert!(first.starts_with("(fragment smt ") && folder.read("kept").starts_with(&kept));
    assert_eq!(folder.read("kept").matches(first).count(), 1);
    folder.write("notes", "my notes");
    folder.run(&format!("{SOLVE} {REPLIES} --library notes")).says(3, "not a saved fragment");
    assert_eq!(folder.read("notes"), "my notes");
}

#[test]
fn a_batch_reply_has_the_reviews_and_the_prompt_that_were_asked_for() {
    let folder = Folder::new();
    let answer = |options: Value| {
        let request = json!({
            "sygus": folder.read("examples/proposals/domain.sl"),
            "proposals": folder.read("examples/proposals/replies.json").parse::<Value>().unwrap(),
            "options": options, "review": true, "prompt": {"algorithms": 3},
        });
        folder.pipe("batch", request.to_string()).text().parse::<Value>().unwrap()
    };
    let reply = answer(json!({"search": "beam", "max_programs": 5000, "signals": {"size": 2}}));
    assert_eq!(reply["status"], "solved", "{reply}");
    assert_eq!(reply["reviews"][3]["validity"], "useless");
    assert!(reply["prompt"].as_str().unwrap().contains("Describe 3 algorithms"));
    let reply = answer(json!({"search": "beam", "max_programs": 5000, "guide": "none"}));
    assert_eq!(reply["status"], "unsolved");
}

const STAFF: &str = "Tax ID,Name,Salary,Team,Last\n512-40-1187,Ada Lovelace,81250,Design,Lovelace\n\
    633-18-9924,Alan Turing,64900,Sales,\n";

#[test]
fn a_fill_prompt_shows_the_relevant_columns_or_those_that_from_names() {
    let run = Folder::new().pipe("fill - --prompt program", STAFF);
    assert!(run.text().contains(r#"["Ada Lovelace"] -> "Lovelace""#), "{}", run.text());
    assert!(run.text().contains("from the left: B2.") && !run.text().contains("64900"));
    run.says(0, "The prompt shows `Name`");
    let run = Folder::new().pipe("fill - --prompt program --from Name --from Team", STAFF);
    assert!(run.text().contains(r#"["Alan Turing", "Sales"]"#), "{}", run.text());
}

#[test]
fn a_batch_request_sets_the_prompt_columns() {
    let send_request = |columns: Value| {
        let request = json!({
            "inputs": [["512-40-1187", "Ada Lovelace", "Design"], ["633-18-9924", "Alan Turing", "Sales"]],
            "outputs": ["Lovelace", null], "prompt": "program", "prompt_columns": columns,
        });
        Folder::new().pipe("batch", request.to_string()).text().parse::<Value>().unwrap()
    };
    assert_eq!(send_request(Value::Null)["prompt_columns"], json!([1]));
    let reply = send_request(json!([2]));
    assert!(reply["prompt"].as_str().unwrap().contains(r#"["Design"] -> "Lovelace""#), "{reply}");
    assert!(send_request(json!([3])).to_string().contains("prompt column 3 is out of range"));
}
