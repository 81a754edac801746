//! Replacing a file so that it is at all times either the old one or the whole new one.

use std::fs::{self, File, Metadata};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, bail, ensure};

use tempfile::NamedTempFile;

use crate::blueprints::{self, STREAM};
use crate::interrupt::uninterrupted;
use crate::open::is_save;
use crate::terminal;

/// How the names of temporary files and folders begin.
const TEMPORARY: &str = ".beltwork-";

/// Where a save, a picture or an imported scenario is to go.
pub struct Destination {
    words: Words,
    /// As the user wrote it.
    name: PathBuf,
    /// With links followed, so that they stay links.
    file: PathBuf,
}

/// What messages call the file that is written and the one that is read.
struct Words {
    output: &'static str,
    input: &'static str,
    /// Whether it may be written over the save that was read.
    continues: bool,
}

impl Destination {
    /// For a save of the world that was read from `world`.
    ///
    /// # Errors
    /// If it could not be written, or would be written over a scenario or blueprint at `world`.
    pub fn for_save(path: &Path, world: &Path) -> Result<Self> {
        let input = if blueprints::is_blueprint(world) { "blueprint" } else { "scenario" };
        Self::check(path, world, Words { output: "save", input, continues: true })
    }

    pub(crate) fn for_import(path: &Path, blueprint: &Path) -> Result<Self> {
        let words = Words { output: "scenario", input: "blueprint", continues: false };
        Self::check(path, blueprint, words)
    }

    pub(crate) fn for_picture(path: &Path, world: &Path) -> Result<Self> {
        let words = Words { output: "picture", input: "world", continues: false };
        Self::check(path, world, words)
    }

    /// Finds out before the work whether its result could be written. It leaves nothing behind, as
    /// the work may be interrupted.
    fn check(path: &Path, input: &Path, words: Words) -> Result<Self> {
        let destination = Self { words, name: path.to_owned(), file: follow_links(path) };
        destination.probe(input).with_context(|| destination.failure())?;
        Ok(destination)
    }

    /// Writes the file.
    ///
    /// # Errors
    /// If it cannot. The old file is then as it was.
    pub fn replace(&self, bytes: &[u8]) -> Result<()> {
        uninterrupted(|| self.write(bytes)).with_context(|| self.failure())
    }

    fn probe(&self, input: &Path) -> Result<()> {
        let what = self.words.output;
        ensure!(self.name != Path::new(STREAM), "a {what} cannot be printed; name a file");
        match fs::metadata(&self.name) {
            Ok(found) if found.is_dir() => bail!("it is a folder; name a file"),
            Ok(found) if !found.is_file() => bail!("it is not a regular file"),
            Ok(found) => {
                // Renaming would get round the file's own protection.
                ensure!(!found.permissions().readonly(), "it is read-only");
                File::options().write(true).open(&self.file)?;
                let what = self.words.input;
                ensure!(!self.would_destroy(input), "it is the {what} itself; choose another name");
            }
            Err(error) if error.kind() == io::ErrorKind::NotFound => {
                // A path drops a last `/` or `/.` when it is taken apart.
                let whole = self.file.as_os_str().as_encoded_bytes();
                let is_last = |name: &std::ffi::OsStr| whole.ends_with(name.as_encoded_bytes());
                ensure!(self.file.file_name().is_some_and(is_last), "it is a folder; name a file");
                uninterrupted(|| self.try_name())?;
            }
            Err(error) => return Err(error.into()),
        }
        uninterrupted(|| self.draft().map(drop))
    }

    /// Creates a file of the same name in a temporary folder. Windows can report a name that it
    /// would never accept, such as one that is too long, as merely not found.
    fn try_name(&self) -> io::Result<()> {
        let folder = tempfile::Builder::new().prefix(TEMPORARY).tempdir_in(self.folder());
        match (folder, self.file.file_name()) {
            (Ok(folder), Some(name)) => File::create_new(folder.path().join(name)).map(drop),
            // If the folder is missing or cannot be written to, making the draft reports that.
            _ => Ok(()),
        }
    }

    /// A save may be continued in place, but no other input may be written over.
    fn would_destroy(&self, input: &Path) -> bool {
        let is_input = if input == Path::new(STREAM) {
            is_standard_input(&self.file).unwrap_or(false)
        } else {
            let file = fs::canonicalize(&self.file).ok();
            fs::canonicalize(input).is_ok_and(|input| file == Some(input))
        };
        is_input && !(self.words.continues && is_save(&self.file))
    }

    fn write(&self, bytes: &[u8]) -> Result<()> {
        let mut draft = self.draft()?;
        if let Ok(old) = fs::metadata(&self.file) {
            inherit(draft.as_file(), &old)?;
        }
        draft.as_file_mut().write_all(bytes)?;
        draft.as_file().sync_all()?;
        // The draft's own `persist` and `keep` pass Windows the path as it is, which limits it to
        // 260 characters. The standard library lifts that limit.
        draft.disable_cleanup(true);
        if let Err(error) = fs::rename(&draft, &self.file) {
            bail!("{error}; the new {} is in {}", self.words.output, terminal::name(draft.path()));
        }
        // This makes the new name outlast a power cut, on the systems that can sync a folder.
        File::open(self.folder()).and_then(|folder| folder.sync_all()).ok();
        Ok(())
    }

    /// Beside the file, since a rename cannot cross file systems.
    fn draft(&self) -> Result<NamedTempFile> {
        // Unlike a plain temporary file, it has the permissions that any new file would.
        let draft = tempfile::Builder::new()
            .prefix(TEMPORARY)
            .make_in(self.folder(), |path| File::create_new(path));
        draft.map_err(|error| {
            anyhow!("no file can be made in {}: {error}", terminal::name(self.folder()))
        })
    }

    fn folder(&self) -> &Path {
        self.file.parent().filter(|it| !it.as_os_str().is_empty()).unwrap_or(Path::new("."))
    }

    fn failure(&self) -> String {
        format!("cannot write {}", terminal::name(&self.name))
    }
}

/// Unlike [`fs::canonicalize`], this follows a link to a file that is yet to be made.
fn follow_links(path: &Path) -> PathBuf {
    /// More than any system follows. It reports a cycle itself.
    const MOST: usize = 64;
    let target = |link: &PathBuf| Some(link.parent()?.join(fs::read_link(link).ok()?));
    std::iter::successors(Some(path.to_owned()), target).take(MOST).last().unwrap_or_default()
}

/// Whether standard input is redirected from this file.
#[cfg(unix)]
fn is_standard_input(path: &Path) -> io::Result<bool> {
    use std::os::fd::AsFd;
    use std::os::unix::fs::MetadataExt;

    let input = File::from(io::stdin().as_fd().try_clone_to_owned()?);
    let identity = |file: Metadata| (file.dev(), file.ino());
    Ok(identity(input.metadata()?) == identity(fs::metadata(path)?))
}

/// Whether standard input is redirected from this file. Stable Rust cannot read a file's ID on
/// Windows, so this compares sizes and times. A false match only refuses the name.
#[cfg(windows)]
fn is_standard_input(path: &Path) -> io::Result<bool> {
    use std::os::windows::fs::MetadataExt;
    use std::os::windows::io::AsHandle;

    let input = File::from(io::stdin().as_handle().try_clone_to_owned()?);
    let identity =
        |file: Metadata| (file.file_size(), file.creation_time(), file.last_write_time());
    Ok(identity(input.metadata()?) == identity(fs::metadata(path)?))
}

fn inherit(new: &File, old: &Metadata) -> io::Result<()> {
    #[cfg(unix)]
    {
        use std::os::unix::fs::{MetadataExt, fchown};
        // Only a member can give a file to a group, and only root to another owner.
        fchown(new, None, Some(old.gid())).ok();
        fchown(new, Some(old.uid()), None).ok();
    }
    new.set_permissions(old.permissions())
}

#[cfg(test)]
#[test]
fn a_save_that_cannot_take_its_place_is_kept_beside_it() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("world.save");
    let destination = Destination::for_save(&path, Path::new("lines")).unwrap();
    fs::create_dir(&path).unwrap();
    let message = format!("{:#}", destination.replace(b"a long run").unwrap_err());
    let (_, kept) = message.split_once("the new save is in ").unwrap();
    assert_eq!(fs::read(kept).unwrap(), b"a long run");
}
