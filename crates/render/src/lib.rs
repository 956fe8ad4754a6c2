//! The retained render data of uitk, and its wgpu and CPU submitters.
