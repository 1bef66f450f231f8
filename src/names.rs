//! Values that have names on the command line and in files.

/// Text that names no value of an enum.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("`{text}` is no {kind}; use {}", known.join(", "))]
pub struct UnknownName {
    pub(crate) text: String,
    pub(crate) kind: &'static str,
    pub(crate) known: Vec<&'static str>,
}

/// Declares a non-exhaustive enum with `ALL` and `name`, which is displayed, parsed and serialised by that name.
macro_rules! named_enum {
    ($(#[$attribute:meta])* pub enum $enum:ident($kind:literal) { $($(#[$note:meta])* $variant:ident = $name:literal,)+ }) => {
        $(#[$attribute])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, serde::Serialize, serde::Deserialize)]
        #[derive(strum::Display, strum::EnumString)]
        #[strum(ascii_case_insensitive, parse_err_ty = crate::UnknownName, parse_err_fn = Self::unknown)]
        #[non_exhaustive]
        pub enum $enum { $($(#[$note])* #[strum(serialize = $name)] #[serde(rename = $name)] $variant,)+ }

        impl $enum {
            /// Every value.
            pub const ALL: &'static [Self] = &[$(Self::$variant),+];

            /// The name on the command line and in files.
            pub const fn name(self) -> &'static str {
                match self { $(Self::$variant => $name,)+ }
            }

            fn unknown(text: &str) -> $crate::UnknownName {
                $crate::UnknownName { text: text.to_owned(), kind: $kind, known: vec![$($name),+] }
            }
        }
    };
}
pub(crate) use named_enum;

/// Serialises a type as the text that it displays, and deserialises it by parsing that.
macro_rules! serde_as_text {
    ($type:ty) => {
        impl serde::Serialize for $type {
            fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                serializer.collect_str(self)
            }
        }

        impl<'de> serde::Deserialize<'de> for $type {
            fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                <String as serde::Deserialize>::deserialize(deserializer)?.parse().map_err(serde::de::Error::custom)
            }
        }
    };
}
pub(crate) use serde_as_text;
