/* The question by which an engineer at a station saves a copy of the project. */
#pragma once

/* It takes "(b)", whether a script is wanted, and gives "ay": the bytes of the .fbs or .flyball file. A copy
 * has no users. */
#define FB_ASK_COPY "copy"
