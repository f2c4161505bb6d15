//! What the classroom asks of the core, beyond the workbench's views.

mod files;
mod inspection;
