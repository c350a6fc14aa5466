//! The score matrix, and the steps of the Chu-Liu-Edmonds algorithm on it.
//!
//! Each word picks its best incoming arc. If the picks form a cycle, the graph is rescored, and the cycle
//! is contracted into one node, which picks in its turn.
//! At the end the nodes are expanded again, and one arc of each cycle is deleted.

mod figure;
mod matrix;
mod step;
mod table;

pub(super) use self::figure::{contracted_figure, current_scores};
pub(crate) use self::matrix::{ArcCandidate, CellStatus, Matrix, MatrixCell};
pub(in crate::explain) use self::step::is_jump_target;
pub(crate) use self::step::{Event, SpanningTree};
pub(in crate::explain) use self::table::marked_matrix;
pub(super) use self::table::{action_rows, graph_table};
