//! Following source files while the game runs.
//!
//! What a game calls is there without the `hot-reload` feature too, and then does nothing, so that it needs no
//! `cfg`. Only [`Sources::watch`] and [`Ui::waker`], which are for tools, need the feature.

#[cfg(feature = "hot-reload")]
mod feed;
#[cfg(feature = "hot-reload")]
mod following;
#[cfg(feature = "hot-reload")]
mod overlay;

#[cfg(feature = "hot-reload")]
pub(crate) use following::Following;

use crate::{BundleId, Ui};

/// The files that a bundle is made from. The panels that follow one `Sources` share a watcher and its imports.
///
/// The build step writes one for its folder, as `SOURCES`.
#[non_exhaustive]
pub struct Sources {
    #[cfg(feature = "hot-reload")]
    origin: feed::Origin,
}

impl Sources {
    /// The files in a folder. They are watched for as long as a panel follows them. With `None`, or without
    /// the `hot-reload` feature, there is nothing to follow, and the path is not kept.
    #[cfg_attr(not(feature = "hot-reload"), expect(unused_variables))]
    pub const fn folder(path: Option<&'static str>) -> Self {
        Self {
            #[cfg(feature = "hot-reload")]
            origin: feed::Origin::folder(path),
        }
    }

    /// Any files, with any options. It imports them now. `on_import` is given that import, and each later one
    /// on the watcher's thread.
    #[cfg(feature = "hot-reload")]
    pub fn watch(
        importer: uitk_importer::Importer,
        on_import: impl FnMut(&uitk_importer::Import) + Send + 'static,
    ) -> Self {
        Self { origin: feed::Origin::Running(feed::Feed::start(importer, on_import)) }
    }
}

#[cfg_attr(not(feature = "hot-reload"), expect(unused_variables))]
impl Ui {
    /// Keeps the panel's bundle up to date with its sources, from now on.
    ///
    /// Each save is [merged](Self::replace_bundle) at the start of the next update. While the files have
    /// errors, the last good version stays, under a list of them.
    pub fn hot_reload(&mut self, sources: &Sources) {
        #[cfg(feature = "hot-reload")]
        self.follow(None, &sources.origin);
    }

    /// As [`hot_reload`](Self::hot_reload), for a bundle that was [added](Self::add_bundle), until it is removed.
    pub fn hot_reload_added(&mut self, bundle: BundleId, sources: &Sources) {
        #[cfg(feature = "hot-reload")]
        self.follow(Some(bundle), &sources.origin);
    }

    /// Sets what is called, on another thread, when a save is waiting for the next update. A host that sleeps
    /// between inputs wakes its loop there. The ready-made window does so by itself.
    pub fn set_waker(&mut self, wake: impl Fn() + Send + 'static) {
        #[cfg(feature = "hot-reload")]
        self.following.set_waker(Box::new(wake));
    }

    /// A function that calls whichever [waker](Self::set_waker) is set by then, for a thread that watches files
    /// of the game's own.
    #[cfg(feature = "hot-reload")]
    pub fn waker(&self) -> impl Fn() + Send + use<> {
        let waker = self.following.waker.clone();
        move || feed::wake(&waker)
    }
}
