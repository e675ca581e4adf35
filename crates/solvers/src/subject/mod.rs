//! Any [`Subject`] as a domain of the registry: pancakes, grids, graphs and users' own.

mod guide;
mod instance;
mod load;

pub(crate) use guide::{Declared, OfState, OfText, SubjectSearch};
pub(crate) use load::TextLoader;
