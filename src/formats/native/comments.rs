//! Makes sure that rewriting a level loses none of its comments.

use std::collections::BTreeMap;

use toml_edit::visit::{self, Visit};
use toml_edit::{Decor, DocumentMut, RawString, Table, TableLike, Value};

/// Every comment in `document`.
pub(super) fn all(document: &DocumentMut) -> Vec<String> {
    let mut comments = Comments(Vec::new());
    comments.visit_document(document);
    comments.add(Some(document.trailing()));
    comments.0
}

/// Adds to the end of `document` those of the `wanted` comments that it lacks.
pub(super) fn append_missing(document: &mut DocumentMut, wanted: Vec<String>) {
    let mut present: BTreeMap<String, usize> = BTreeMap::new();
    for comment in all(document) {
        *present.entry(comment).or_default() += 1;
    }
    let mut trailing = document.trailing().as_str().unwrap_or_default().to_owned();
    for comment in wanted {
        match present.get_mut(&comment) {
            Some(count @ 1..) => *count -= 1,
            _ => trailing.extend(["\n", &comment, "\n"]),
        }
    }
    document.set_trailing(trailing);
}

struct Comments(Vec<String>);

impl Comments {
    fn add(&mut self, between_values: Option<&RawString>) {
        let lines = between_values
            .and_then(RawString::as_str)
            .unwrap_or_default()
            .lines();
        let comments = lines.map(str::trim).filter(|line| line.starts_with('#'));
        self.0.extend(comments.map(str::to_owned));
    }

    fn add_around(&mut self, decor: &Decor) {
        self.add(decor.prefix());
        self.add(decor.suffix());
    }
}

impl<'doc> Visit<'doc> for Comments {
    fn visit_table(&mut self, table: &'doc Table) {
        self.add_around(table.decor());
        visit::visit_table(self, table);
    }

    fn visit_table_like(&mut self, table: &'doc dyn TableLike) {
        for (name, item) in table.iter() {
            if let Some(key) = table.key(name) {
                self.add_around(key.leaf_decor());
            }
            self.visit_item(item);
        }
    }

    fn visit_value(&mut self, value: &'doc Value) {
        self.add_around(value.decor());
        visit::visit_value(self, value);
        self.add(value.as_array().map(|array| array.trailing()));
        self.add(value.as_inline_table().map(|table| table.trailing()));
    }
}
