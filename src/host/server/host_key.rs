//! The key by which players know the server. It is made once, and never replaced.

use std::fs::{self, Permissions};
use std::io::ErrorKind;
use std::os::unix::fs::PermissionsExt;
use std::path::Path;

use anyhow::{Context, Result};
use russh::keys::ssh_key::LineEnding;
use russh::keys::{Algorithm, HashAlg, PrivateKey, PublicKey};

use crate::store::files::{Folder, Replacement};

pub fn load_or_make(folder: &Folder) -> Result<PrivateKey> {
    let path = folder.path.join("host_key");
    let key = match fs::read(&path) {
        Err(error) if error.kind() == ErrorKind::NotFound => make(&path),
        Err(error) => Err(error.into()),
        Ok(text) => PrivateKey::from_openssh(text).context(
            "the host key is damaged; restore it from a backup, or move it away to get a new one",
        ),
    };
    key.with_context(|| path.display().to_string())
}

fn make(path: &Path) -> Result<PrivateKey> {
    let key = PrivateKey::random(&mut rand::rng(), Algorithm::Ed25519)?;
    let text = key.to_openssh(LineEnding::LF)?;
    let file = Replacement::write(path, text.as_bytes())?.commit_durably()?;
    file.set_permissions(Permissions::from_mode(0o600))?;
    Ok(key)
}

/// As `ssh` and `ssh-keygen -l` show it.
pub fn fingerprint(key: &PublicKey) -> String {
    key.fingerprint(HashAlg::Sha256).to_string()
}
