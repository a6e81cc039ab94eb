/* The probe must compile for Windows after raylib.h, which declares names like these. */
#define RAYLIB_H
typedef struct Rectangle {
    float x, y, width, height;
} Rectangle;
void CloseWindow(void);
void ShowCursor(void);
void PlaySound(int sound);
void DrawText(const char *text);
void LoadImage(const char *file);

#define STEPSCOPE_IMPLEMENTATION
#include "../../stepscope.h"

#if defined(PlaySound) || defined(DrawText) || defined(LoadImage)
#error "the game's later calls would go to Windows"
#endif
