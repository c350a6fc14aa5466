//! Noticing that files changed on disk, and keeping one's place when they are read again.

use std::fs;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use super::notes::{Finder, Place, Whereabouts};
use crate::syntax::Corpus;

/// What tells one state of a file from another, without reading it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Stamp {
    length: u64,
    modified: Option<SystemTime>,
    /// Tells a replacement that kept the length and the time.
    #[cfg(unix)]
    inode: u64,
}

impl Stamp {
    /// The stamp of an ordinary file, if there is one at `path`.
    pub fn of(path: &Path) -> Option<Self> {
        let metadata = fs::metadata(path).ok().filter(fs::Metadata::is_file)?;
        Some(Self {
            length: metadata.len(),
            modified: metadata.modified().ok(),
            #[cfg(unix)]
            inode: std::os::unix::fs::MetadataExt::ino(&metadata),
        })
    }
}

/// Some files, to be polled a few times a second.
#[derive(Clone, Debug, Default)]
pub struct Watch {
    files: Vec<Watched>,
}

#[derive(Clone, Debug)]
struct Watched {
    path: PathBuf,
    reported: Stamp,
    polled: Option<Stamp>,
}

impl Watch {
    /// Starts to watch, which is best done just before reading. Standard input and pipes are left out.
    pub fn new(paths: impl IntoIterator<Item = impl Into<PathBuf>>) -> Self {
        let paths = paths.into_iter().map(Into::into).filter(|path: &PathBuf| path != Path::new("-"));
        Self {
            files: paths.filter_map(|path| Some(Watched { reported: Stamp::of(&path)?, polled: None, path })).collect(),
        }
    }

    /// Whether it is time to read the files again. Each change is reported once, when two polls in a
    /// row agree and no changed file is missing or empty, since a writer may be half way through.
    pub fn poll(&mut self) -> bool {
        let mut is_settled = true;
        for file in &mut self.files {
            let now = Stamp::of(&file.path);
            is_settled &= now.is_some_and(|now| now == file.reported || (Some(now) == file.polled && now.length > 0));
            file.polled = now;
        }
        is_settled && self.catch_up()
    }

    /// Whether anything changed, without waiting for it to settle: for when an editor has just ended.
    pub fn catch_up(&mut self) -> bool {
        let mut has_changed = false;
        for file in &mut self.files {
            let now = Stamp::of(&file.path).unwrap_or(file.reported);
            has_changed |= std::mem::replace(&mut file.reported, now) != now;
        }
        has_changed
    }
}

/// Where a selection in `old` belongs in `new`. Unlike a note, it settles for the same position if
/// its sentence or word is gone. An empty corpus has no place.
pub fn follow(old: &Corpus, place: Place, new: &Corpus) -> Option<Place> {
    let whereabouts = Finder::new(old).anchor(place).map(|anchor| Finder::new(new).find(&anchor));
    let sentence = match whereabouts {
        Some(Whereabouts::Found(found)) => return Some(found),
        Some(Whereabouts::WordGone(sentence)) => sentence,
        Some(Whereabouts::Orphaned) | None => place.sentence.min(new.len().checked_sub(1)?),
    };
    let length = new.get(sentence)?.len();
    Some(Place { sentence, word: place.word.map(|word| word.min(length)).filter(|&word| word > 0) })
}

#[cfg(test)]
mod tests {
    use super::super::notes::tests::treebank;
    use super::*;

    #[test]
    fn a_change_is_reported_once_it_has_settled() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("corpus");
        fs::write(&path, "old").unwrap();
        let mut watch = Watch::new([&path]);
        assert!(!watch.poll());
        fs::remove_file(&path).unwrap();
        assert!(!watch.poll() && !watch.poll());
        fs::write(&path, "").unwrap();
        assert!(!watch.poll() && !watch.poll());
        for growing in ["half", "half and the rest"] {
            fs::write(&path, growing).unwrap();
            assert!(!watch.poll());
        }
        assert_eq!([watch.poll(), watch.poll()], [true, false]);
        crate::formats::write_atomically(&path, |out| out.write_all(b"HALF AND THE REST")).unwrap();
        assert_eq!([watch.catch_up(), watch.catch_up()], [true, false]);
    }

    #[test]
    fn the_selection_follows_its_word_or_stays_nearby() {
        let (old, place) = (treebank("a b|c d e"), Place { sentence: 1, word: Some(3) });
        let followed = |new: &str| follow(&old.corpus, place, &treebank(new).corpus);
        assert_eq!(followed("x c d e|a b"), Some(Place { sentence: 0, word: Some(4) }));
        assert_eq!(followed("a b"), Some(Place { sentence: 0, word: Some(2) }));
        assert_eq!(follow(&old.corpus, place, &Corpus::default()), None);
    }
}
