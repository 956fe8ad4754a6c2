//! Noticing that a device has failed.

use std::sync::{Arc, OnceLock};

/// Keeps a device's first error, or why it was lost, where wgpu would panic.
pub fn watch_for_failure(device: &wgpu::Device) -> Arc<OnceLock<String>> {
    let failure = Arc::new(OnceLock::new());
    let (on_error, on_loss) = (Arc::clone(&failure), Arc::clone(&failure));
    device.on_uncaptured_error(Arc::new(move |error: wgpu::Error| _ = on_error.set(error.to_string())));
    device.set_device_lost_callback(move |_, reason| _ = on_loss.set(reason));
    failure
}
