/* The parts of test-links, which are one program to save linking. */
#pragma once

void fb_add_busy_link_tests (void);
void fb_add_link_edit_tests (void);
void fb_add_map_list_tests (void);
