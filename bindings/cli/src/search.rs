//! The searches, as options and requests name them.

use likewise::Strategy;

#[derive(Clone, Copy, Default, clap::ValueEnum, serde::Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Search {
    #[default]
    Auto,
    Beam,
    Genetic,
    Stepwise,
}

impl From<Search> for Strategy {
    fn from(search: Search) -> Self {
        match search {
            Search::Auto => Self::Auto,
            Search::Beam => Self::Beam,
            Search::Genetic => Self::Genetic,
            Search::Stepwise => Self::Stepwise,
        }
    }
}
