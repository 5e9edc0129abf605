//! Plays one game, in a window or in a web page.

#![cfg_attr(not(debug_assertions), windows_subsystem = "windows")]

use roguewright_player::program::main;
