//! Enums whose values have names on the command line and in files.

/// Text that names no value of an enum.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("`{text}` is no {kind}; use {}", known.join(", "))]
pub struct UnknownName {
    pub(crate) text: String,
    pub(crate) kind: &'static str,
    pub(crate) known: Vec<&'static str>,
}

/// Declares a non-exhaustive enum with `name`, `Display`, `FromStr` and a list of its values, which is `ALL` unless named.
macro_rules! named_enum {
    ($(#[$attribute:meta])* pub enum $enum:ident($kind:literal) $variants:tt) => {
        named_enum! { $(#[$attribute])* pub enum $enum($kind, ALL) $variants }
    };
    (
        $(#[$attribute:meta])*
        pub enum $enum:ident($kind:literal, $list:ident) { $($(#[$note:meta])* $variant:ident = $name:literal,)+ }
    ) => {
        $(#[$attribute])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[non_exhaustive]
        pub enum $enum { $($(#[$note])* $variant,)+ }

        impl $enum {
            /// Every value.
            pub const $list: &'static [Self] = &[$(Self::$variant),+];

            /// The name on the command line and in files.
            pub const fn name(self) -> &'static str {
                match self { $(Self::$variant => $name,)+ }
            }
        }

        impl std::fmt::Display for $enum {
            fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                out.pad(self.name())
            }
        }

        impl std::str::FromStr for $enum {
            type Err = $crate::UnknownName;

            fn from_str(text: &str) -> Result<Self, Self::Err> {
                Self::$list.iter().copied().find(|value| value.name().eq_ignore_ascii_case(text)).ok_or_else(|| {
                    $crate::UnknownName { text: text.to_owned(), kind: $kind, known: vec![$($name),+] }
                })
            }
        }
    };
}
pub(crate) use named_enum;
