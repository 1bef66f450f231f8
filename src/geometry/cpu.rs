//! Runs bitboard code with the best instructions that the processor has.

/// Calls `work` compiled for AVX2, BMI and POPCNT where they exist, and as portable code elsewhere.
///
/// Only what is inlined into `work` gains, so mark the closure and its hot callees `#[inline(always)]`.
#[inline(always)]
pub(crate) fn accelerated<T>(work: impl FnOnce() -> T) -> T {
    #[cfg(target_arch = "x86_64")]
    if x86::available() {
        // SAFETY: `available` found every feature that `run` enables.
        return unsafe { x86::run(work) };
    }
    portable(work)
}

#[inline(never)]
fn portable<T>(work: impl FnOnce() -> T) -> T {
    work()
}

#[cfg(target_arch = "x86_64")]
mod x86 {
    use std::sync::LazyLock;

    #[inline(always)]
    pub fn available() -> bool {
        static FOUND: LazyLock<bool> = LazyLock::new(|| {
            // The variable lets tests and benchmarks compare the two forms.
            std::env::var_os("SOKOMILL_PORTABLE").is_none()
                && is_x86_feature_detected!("avx2")
                && is_x86_feature_detected!("bmi1")
                && is_x86_feature_detected!("bmi2")
                && is_x86_feature_detected!("lzcnt")
                && is_x86_feature_detected!("popcnt")
        });
        *FOUND
    }

    #[target_feature(enable = "avx2,bmi1,bmi2,lzcnt,popcnt")]
    pub fn run<T>(work: impl FnOnce() -> T) -> T {
        work()
    }
}
