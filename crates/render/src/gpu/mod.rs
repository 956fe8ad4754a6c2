//! The wgpu submitter.

/// A texture of the host's own.
pub struct HostTexture;
