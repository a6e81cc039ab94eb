//go:build linux

package drive

import "image"

// Size is the window's default size, at which the places below hold.
var Size = image.Pt(1280, 720)

// Where the controls are. A change to the overlay's layout is mended here alone.
var (
	LoopTab     = image.Pt(29, toolbar)
	SceneTab    = image.Pt(77, toolbar)
	FramesTab   = image.Pt(132, toolbar)
	CompareTab  = image.Pt(195, toolbar)
	FilesTab    = image.Pt(251, toolbar)
	Experiments = image.Pt(320, toolbar)
	Nowhere     = image.Pt(400, 60) // in the world, where a click does nothing

	// On the Loop tab.
	RateField       = Field(0, 1)
	BodiesField     = Field(0, 5)
	CapField        = Field(1, 1)
	CapSlider       = Slider(1, 1)
	CapSwitch       = Switch(1, 1)
	StepCostField   = Field(2, 0)
	DrawCostField   = Field(2, 1)
	StallEveryField = Field(2, 3)

	// On the Scene tab.
	SceneMenu = Slider(0, 0)

	// On the Frames tab, which has two columns.
	FPSField     = image.Pt(380, rowAt(1))
	OpenField    = image.Pt(700, 619)
	CloseCapture = image.Pt(600, 653)
	CloseReplay  = image.Pt(600, 668)
	ReplayStart  = image.Pt(525, 607)

	// On the Files tab.
	RecordButton     = Slider(0, 0)
	CSVButton        = Slider(0, 1)
	TraceButton      = Slider(0, 2)
	ScreenshotButton = Slider(0, 3)
	CopyFlagsButton  = Slider(1, 0)
	CopyGoButton     = Slider(1, 1)
	SettingsField    = Field(2, 0)
	SaveButton       = Slider(2, 1)
	LoadButton       = Slider(2, 2)
)

// The panel's grid.
const (
	Columns = 3
	Rows    = 6

	toolbar     = 507
	columnWidth = 272
	itemHeight  = 18
)

func rowAt(row int) int { return 587 + 22*row }

// SceneItem returns a place in the open SceneMenu.
func SceneItem(index int) image.Point { return SceneMenu.Add(image.Pt(0, 22+itemHeight*index)) }

// ExperimentItem returns a place in the open Experiments, counted from the last.
func ExperimentItem(index int) image.Point { return Experiments.Sub(image.Pt(0, 22+itemHeight*index)) }

// Switch returns where a row has its checkbox.
func Switch(column, row int) image.Point { return image.Pt(19+columnWidth*column, rowAt(row)) }

// Slider returns the middle of a row's slider, which is also on its menu or button.
func Slider(column, row int) image.Point { return image.Pt(156+columnWidth*column, rowAt(row)) }

// Field returns where a row has its text field.
func Field(column, row int) image.Point { return image.Pt(250+columnWidth*column, rowAt(row)) }
