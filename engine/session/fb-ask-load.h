/* The questions of how busy the frames are. Neither takes a request. */
#pragma once

/* It changes about once a second, and is 0 while the plant is frozen.
 *   d  the share of the time that frames take; 1 at the highest speed
 *   d  the mean frame, in ms; 0 at the highest speed
 *   d  the longest
 *   u  the threads that share a frame */
#define FB_ASK_LOAD "load"
#define FB_LOAD_TYPE "(dddu)"

/* The subsystems, and then the algorithms, dearest first. For each:
 *   s  its name; "" for the modules of no subsystem
 *   u  its modules
 *   d  its share of the cost of all
 * It tells what was timed after earlier questions, so the first answer for a plan is empty. */
#define FB_ASK_COSTS "costs"
#define FB_COSTS_TYPE "(a(sud)a(sud))"
#define FB_MAX_COSTS 100
