//! The enhanced graph as a listing, with a row for each edge.
//!
//! Most of its edges repeat the basic tree, so arcs would bury the few that are new. Here those
//! stand out, with a `+`.

use std::collections::HashMap;

use super::measure::{elide, room};
use super::{Align, Area, Layout, Role, Scene};
use crate::syntax::{EnhancedEdge, EnhancedNode, Sentence, printable};

const WIDEST_TEXT: usize = 24;

impl Scene {
    /// Lists a sentence's enhanced graph, if it has one. Given a word, it lists only the edges to and
    /// from that word. The spots are those of the words listed, without the empty nodes.
    pub fn enhanced(sentence: Sentence<'_>, word: Option<usize>) -> Option<Self> {
        let mut nodes = Some(sentence.enhanced()).filter(|nodes| !nodes.is_empty())?;
        let names: HashMap<String, String> = nodes.iter().map(|node| (node.id.clone(), name(node))).collect();
        if let Some(id) = word.map(|word| word.to_string()) {
            nodes.iter_mut().filter(|node| node.id != id).for_each(|node| node.edges.retain(|edge| edge.head == id));
            nodes.retain(|node| node.id == id || !node.edges.is_empty());
        }
        let id_room = widest(nodes.iter().map(|node| shown(&node.id)));
        let sign_x = id_room + 1 + widest(nodes.iter().map(name)).max("word".len()) + 2;
        let labels = nodes.iter().flat_map(|node| &node.edges).map(|edge| shown(edge.label));
        let head_x = sign_x + 2 + widest(labels).max("relation".len()) + 2;

        let mut scene = Self::empty(Layout::Rows, Vec::new());
        for (x, heading) in [(id_room + 1, "word"), (sign_x + 2, "relation"), (head_x, "head")] {
            scene.write(x, 0, heading, Role::Title, Align::Start);
        }
        scene.heading = 1;
        let mut y = 1;
        for node in &nodes {
            let (id, name) = (shown(&node.id), name(node));
            let role = if node.word.is_some() { Role::Plain } else { Role::Accent };
            scene.write(id_room - room(&id), y, &id, Role::Muted, Align::Start);
            scene.write(id_room + 1, y, &name, role, Align::Start);
            if node.word.is_some() {
                scene.spots.push(Area { x: id_room + 1, y, width: room(&name), height: 1 });
                scene.names.push(name);
            }
            for (y, edge) in (y..).zip(&node.edges) {
                let (sign, role) = if edge.is_basic { ("", Role::Muted) } else { ("+", Role::Accent) };
                scene.write(sign_x, y, sign, role.strong(), Align::Start);
                scene.write(sign_x + 2, y, &shown(edge.label), role, Align::Start);
                scene.write(head_x, y, &head(edge, &names), role, Align::Start);
            }
            y += node.edges.len().max(1);
        }
        let has_new_edge = nodes.iter().flat_map(|node| &node.edges).any(|edge| !edge.is_basic);
        let has_empty_node = scene.texts.iter().any(|text| text.text.contains('⟨'));
        let legend = [has_new_edge.then_some("+ not in the basic tree"), has_empty_node.then_some("⟨⟩ empty node")];
        scene.write(0, y + 1, &legend.into_iter().flatten().collect::<Vec<_>>().join("   "), Role::Muted, Align::Start);
        Some(scene.finished())
    }
}

fn name(node: &EnhancedNode<'_>) -> String {
    if node.word.is_some() { shown(node.form) } else { format!("⟨{}⟩", shown(node.form)) }
}

fn head(edge: &EnhancedEdge<'_>, names: &HashMap<String, String>) -> String {
    let otherwise = if edge.head == "0" { "ROOT" } else { "(no such node)" };
    format!("{} {}", shown(edge.head), names.get(edge.head).map_or(otherwise, String::as_str))
}

fn shown(text: &str) -> String {
    elide(&printable(text), WIDEST_TEXT).into_owned()
}

fn widest(texts: impl Iterator<Item = String>) -> usize {
    texts.map(|text| room(&text)).max().unwrap_or(0)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::formats::Treebank;

    const GAPPED: &str = "1 Owls _ _ _ _ 2 nsubj 2:nsubj|9:dep _\n2 hunt _ _ _ _ 0 root 0:root _\n\
        3 bats _ _ _ _ 2 conj 3.1:nsubj _\n3.1 hunt _ _ _ _ _ _ 2:conj:and _\n4 \x1b _ _ _ _ 2 punct 2:punct _\n";

    fn listing(conllu: &str, word: Option<usize>) -> Option<String> {
        let treebank = Treebank::from_text("test", &conllu.replace(' ', "\t"));
        let mut out = Vec::new();
        super::super::write_text(&mut out, &Scene::enhanced(treebank.corpus.get(0).unwrap(), word)?, None).unwrap();
        Some(String::from_utf8(out).unwrap())
    }

    #[test]
    fn every_head_and_empty_node_is_listed() {
        let expected = "    word      relation  head
  1 Owls      nsubj     2 hunt
            + dep       9 (no such node)
  2 hunt      root      0 ROOT
  3 bats    + nsubj     3.1 ⟨hunt⟩
3.1 ⟨hunt⟩  + conj:and  2 hunt
  4 ␛         punct     2 hunt

+ not in the basic tree   ⟨⟩ empty node
";
        assert_eq!(listing(GAPPED, None).unwrap(), expected);
        assert_eq!(listing("1 a _ _ _ _ 0 root _ _\n", None), None);
    }

    #[test]
    fn a_word_has_its_heads_and_dependents_only() {
        let listing = listing(GAPPED, Some(2)).unwrap();
        assert!(listing.contains("ROOT") && listing.contains("Owls") && listing.contains("conj:and"));
        assert!(!listing.contains("bats") && !listing.contains("no such"));
    }
}
