mod cases;
mod files;
mod limits;
mod meanings;
mod wording;
