#![no_main]

bocardo_fuzz::target!();
