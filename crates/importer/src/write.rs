//! Replacing a file in one step.

use std::io::{self, Write};
use std::path::Path;

/// Writes a file so that a reader sees the old contents or the new, never a part. After a failure the old
/// file is whole.
///
/// A new file gets the permissions that any other would, an old one keeps its own, and a symbolic link is
/// written through. Missing folders are made.
///
/// # Errors
/// What the system says about the folder or the file.
pub fn write_atomically(path: impl AsRef<Path>, contents: &[u8]) -> io::Result<()> {
    let path = std::fs::canonicalize(&path).or_else(|_| std::path::absolute(&path))?;
    let old = path.metadata().ok();
    if old.as_ref().is_some_and(|old| !old.is_file()) {
        // A pipe or a device such as /dev/null must not be replaced by a file.
        return std::fs::write(path, contents);
    }
    let folder = path.parent().unwrap_or(&path);
    std::fs::create_dir_all(folder)?;
    let mut file = tempfile::Builder::new().make_in(folder, |name| std::fs::File::create_new(name))?;
    if let Some(old) = old {
        file.as_file().set_permissions(old.permissions())?;
    }
    file.write_all(contents)?;
    file.as_file().sync_all()?;
    file.persist(&path)?;
    Ok(())
}
