//! Subgoals, explanations and the step loop.

use serde_json::{Value, json};

use crate::Folder;

/// The reply to a request on three lists, whose outputs are the lists sorted and tripled.
fn reply(fields: Value) -> Value {
    let mut request = json!({
        "language": "deepcoder",
        "inputs": [[[3, 1, 2]], [[0, -4, 7, 5]], [[9, 6]]],
        "outputs": [[3, 6, 9], [-12, 0, 15, 21], [18, 27]],
    });
    request.as_object_mut().unwrap().extend(fields.as_object().unwrap().clone());
    Folder::new().pipe("batch", request.to_string()).text().parse().unwrap()
}

#[test]
fn a_request_gives_subgoals_and_gets_steps() {
    let reply = reply(json!({"subgoals": [[[1, 2, 3], [-4, 0, 5, 7], null]], "explain": true}));
    assert_eq!(reply["steps"][0]["values"], json!([[1, 2, 3], [-4, 0, 5, 7], [6, 9]]));
    assert_eq!(reply["steps"][1]["text"], "(map times3 #1)");
}

#[test]
fn options_choose_the_form_and_the_bound() {
    let status = |options| reply(json!({"options": options}))["status"].clone();
    assert_eq!(status(json!({"form": "forward"})), "solved");
    assert_eq!(status(json!({"form": "forward", "max_steps": 1})), "unsolved");
    assert_eq!(status(json!({"bound": 20, "max_steps": 3})), "unsolved");
    assert_eq!(status(json!({"form": "sideways"})), "error");
}

#[test]
fn requests_drive_the_loop() {
    let first = reply(json!({"walk": {"suggest": {"toward": [[1, 2, 3], [-4, 0, 5, 7], null]}}}));
    assert_eq!(
        (&first["status"], &first["steps"][0]["text"]),
        (&json!("unsolved"), &json!("(sort x0)"))
    );
    let second = reply(json!({"walk": {"taken": ["(sort x0)"], "suggest": "subgoals"}}));
    assert_eq!(second["task"]["inputs"][2], json!([[9, 6], [6, 9]]));
    let last = reply(json!({"walk": {"taken": ["(sort x0)", second["steps"][0]["text"]]}}));
    assert_eq!(last["program"], "(map times3 (sort x0))");
    let stray = reply(json!({"walk": {"taken": ["(sort x0)", "(sort x5)"]}}));
    assert!(stray["message"].as_str().unwrap().starts_with("step 2: the step does not apply"));
}

#[test]
fn solve_explains_a_task_in_json_and_a_sygus_problem() {
    let folder = Folder::new();
    let run = folder.run("solve examples/tasks/lists.json --explain");
    assert!(run.text().contains("(sort x0)"));
    run.says(0, "#1 = (sort x0)\n").says(0, "row 2: x0 = [4,-1,-3]  |  #1 = [-3,-1,4]");
    let problem = r#"(set-logic SLIA)
        (synth-fun f ((s String)) String ((Start String (s "-" (str.++ Start Start)))))
        (constraint (= (f "a") "a-a-")) (constraint (= (f "bc") "bc-bc-")) (check-synth)"#;
    folder.pipe("solve - --explain", problem).says(0, "= bc-bc-\n");
    folder.pipe("solve -", r#"{"inputs": 3}"#).says(3, "invalid type");
}

#[test]
fn a_helper_column_helps_and_is_left_alone() {
    let folder = Folder::new();
    let run = folder.run("fill examples/tables/stamps.csv --helper Date --explain");
    assert!(run.text().ends_with("y2022 d30 m07,,Saturday\ny2021 d10 m01,,Sunday\n"));
    run.says(0, "= 2021-01-10  |");
    folder.run("fill examples/tables/stamps.csv --helper Date -c Date").says(2, "`--helper`");
}
