//! What uitk stores: values, the property table, style sheets, visual trees and bundles.
