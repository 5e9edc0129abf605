#![no_main]

roguewright_fuzz::fuzz!(translation);
