//! A small task in each language.

use likewise::{AnyLanguage, Batch, Cells, Session, Strategy, Sygus};

/// A language, three inputs, and the outputs of the first two.
const TASKS: &[(&str, [&str; 3], [&str; 2])] = &[
    ("sheet", ["Ada Lovelace 1815", "Alan Turing 1912", "Zoë"], ["A. 15", "A. 12"]),
    ("smt", ["Ada Lovelace", "Alan Turing", "Zoë"], ["A.", "A."]),
    ("deepcoder", ["[3,1,2]", "[0,-4]", "[]"], ["[2,4,6]", "[-8,0]"]),
    ("robustfill", ["Ada Lovelace", "Alan Turing", "x"], ["ADA.", "ALAN."]),
    ("grid", GRIDS, RECOLOURED),
    ("arga", GRIDS, RECOLOURED),
];

const GRIDS: [&str; 3] = ["[[1,1,0],[0,0,0],[0,3,0]]", "[[3,0,1],[0,0,1]]", "[[0]]"];
const RECOLOURED: [&str; 2] = ["[[2,2,0],[0,0,0],[0,3,0]]", "[[3,0,2],[0,0,2]]"];

const SMT: &str = r#"(synth-fun f ((x0 String)) String
    ((S String (x0 " " (Constant String) (str.++ S S) (str.at S I) (str.substr S I I) (ite B S S)))
     (I Int (0 1 (+ I I) (- I I) (str.len S) (str.indexof S S I)))
     (B Bool ((= I I) (str.contains S S)))))"#;

pub struct Task {
    pub session: Session,
    column: Cells,
}

impl Task {
    /// The task in the language that the first line of `text` names, and the rest of the text.
    pub fn named_by(text: &str) -> Option<(Self, &str)> {
        let (name, rest) = text.split_once('\n')?;
        let (_, inputs, outputs) = TASKS.iter().find(|task| task.0 == name)?;
        let language = match name {
            "smt" => Sygus::read(SMT).unwrap().language(),
            _ => AnyLanguage::named(name).unwrap(),
        };
        let (mut session, column) = (Session::new(language), Cells::collect(*inputs).unwrap());
        let rows = Batch::new(inputs.len(), [column.column()]).unwrap();
        rows.rows().zip(outputs).for_each(|(row, it)| session.set_example(row, *it).unwrap());
        session.add_rows(&rows).unwrap();
        Self::limit(&mut session, rest);
        Some((Self { session, column }, rest))
    }

    /// Sets small limits, and a strategy that the length of the text picks.
    pub fn limit(session: &mut Session, text: &str) {
        let strategies = [Strategy::Auto, Strategy::Beam, Strategy::Auto, Strategy::Genetic];
        let limits = &mut session.options_mut().limits;
        (limits.steps, limits.bytes) = (60_000, 1 << 20);
        session.options_mut().search.strategy = strategies[text.len() % strategies.len()];
    }

    pub fn rows(&self) -> Batch<'_> {
        Batch::new(self.column.len(), [self.column.column()]).unwrap()
    }
}
