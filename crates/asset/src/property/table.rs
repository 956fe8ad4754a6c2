//! Every longhand property, declared once.
//!
//! A row holds: the id that bundles store, which never changes or returns; the variant; the name in USS;
//! the field and setter; its type and initial value; the grammar; how it animates; what a change makes
//! stale; and `Extended` if Unity lacks it.

use std::sync::Arc;

use super::generate::{named_ids, properties};
use super::{Animation, Change, InlineStyle};
use crate::value::reader::{AMOUNT, BOOL, FACTOR, INTEGER, NUMBER, POSITIVE_NUMBER, Reader};
use crate::value::*;
use crate::{Dialect, Name};

properties! {
    /// What the layout processor reads.
    layout: LayoutStyle {
        1 Display "display" display: Display = Display::Flex, Display::GRAMMAR, Never, [LAYOUT PICK];
        2 Position "position" position: Position = Position::Relative, Position::GRAMMAR, Step, [LAYOUT];
        3 Top "top" top: Length = Length::Auto, Length::OR_AUTO, Smooth, [LAYOUT];
        4 Right "right" right: Length = Length::Auto, Length::OR_AUTO, Smooth, [LAYOUT];
        5 Bottom "bottom" bottom: Length = Length::Auto, Length::OR_AUTO, Smooth, [LAYOUT];
        6 Left "left" left: Length = Length::Auto, Length::OR_AUTO, Smooth, [LAYOUT];
        7 Width "width" width: Length = Length::Auto, Length::OR_AUTO, Smooth, [LAYOUT];
        8 Height "height" height: Length = Length::Auto, Length::OR_AUTO, Smooth, [LAYOUT];
        9 MinWidth "min-width" min_width: Length = Length::Auto, Length::OR_AUTO, Smooth, [LAYOUT];
        10 MinHeight "min-height" min_height: Length = Length::Auto, Length::OR_AUTO, Smooth, [LAYOUT];
        11 MaxWidth "max-width" max_width: Length = Length::None, Length::OR_NONE, Smooth, [LAYOUT];
        12 MaxHeight "max-height" max_height: Length = Length::None, Length::OR_NONE, Smooth, [LAYOUT];
        13 AspectRatio "aspect-ratio" aspect_ratio: AspectRatio = AspectRatio::AUTO, AspectRatio::GRAMMAR, Smooth, [LAYOUT];
        14 MarginTop "margin-top" margin_top: Length = Length::ZERO, Length::OR_AUTO, Smooth, [LAYOUT];
        15 MarginRight "margin-right" margin_right: Length = Length::ZERO, Length::OR_AUTO, Smooth, [LAYOUT];
        16 MarginBottom "margin-bottom" margin_bottom: Length = Length::ZERO, Length::OR_AUTO, Smooth, [LAYOUT];
        17 MarginLeft "margin-left" margin_left: Length = Length::ZERO, Length::OR_AUTO, Smooth, [LAYOUT];
        18 PaddingTop "padding-top" padding_top: Length = Length::ZERO, Length::GRAMMAR, Smooth, [LAYOUT];
        19 PaddingRight "padding-right" padding_right: Length = Length::ZERO, Length::GRAMMAR, Smooth, [LAYOUT];
        20 PaddingBottom "padding-bottom" padding_bottom: Length = Length::ZERO, Length::GRAMMAR, Smooth, [LAYOUT];
        21 PaddingLeft "padding-left" padding_left: Length = Length::ZERO, Length::GRAMMAR, Smooth, [LAYOUT];
        22 BorderTopWidth "border-top-width" border_top_width: Length = Length::ZERO, Length::PIXELS, Smooth, [LAYOUT];
        23 BorderRightWidth "border-right-width" border_right_width: Length = Length::ZERO, Length::PIXELS, Smooth, [LAYOUT];
        24 BorderBottomWidth "border-bottom-width" border_bottom_width: Length = Length::ZERO, Length::PIXELS, Smooth, [LAYOUT];
        25 BorderLeftWidth "border-left-width" border_left_width: Length = Length::ZERO, Length::PIXELS, Smooth, [LAYOUT];
        158 BorderTopStyle "border-top-style" border_top_style: LineStyle = LineStyle::Solid,
            LineStyle::OF_BORDER, Never, [LAYOUT] Extended;
        159 BorderRightStyle "border-right-style" border_right_style: LineStyle = LineStyle::Solid,
            LineStyle::OF_BORDER, Never, [LAYOUT] Extended;
        160 BorderBottomStyle "border-bottom-style" border_bottom_style: LineStyle = LineStyle::Solid,
            LineStyle::OF_BORDER, Never, [LAYOUT] Extended;
        161 BorderLeftStyle "border-left-style" border_left_style: LineStyle = LineStyle::Solid,
            LineStyle::OF_BORDER, Never, [LAYOUT] Extended;
        26 FlexDirection "flex-direction" flex_direction: FlexDirection = FlexDirection::Column,
            FlexDirection::GRAMMAR, Step, [LAYOUT];
        27 FlexWrap "flex-wrap" flex_wrap: FlexWrap = FlexWrap::NoWrap, FlexWrap::GRAMMAR, Step, [LAYOUT];
        28 FlexGrow "flex-grow" flex_grow: f32 = 0.0, NUMBER, Smooth, [LAYOUT];
        29 FlexShrink "flex-shrink" flex_shrink: f32 = 1.0, NUMBER, Smooth, [LAYOUT];
        30 FlexBasis "flex-basis" flex_basis: Length = Length::Auto, Length::OR_AUTO, Smooth, [LAYOUT];
        31 JustifyContent "justify-content" justify_content: Justify = Justify::FlexStart, Justify::GRAMMAR, Step, [LAYOUT];
        32 AlignItems "align-items" align_items: Align = Align::Stretch, Align::GRAMMAR, Step, [LAYOUT];
        33 AlignSelf "align-self" align_self: Align = Align::Auto, Align::GRAMMAR, Step, [LAYOUT];
        34 AlignContent "align-content" align_content: AlignContent = AlignContent::FlexStart,
            AlignContent::GRAMMAR, Step, [LAYOUT];
        35 Overflow "overflow" overflow: Overflow = Overflow::Visible, Overflow::GRAMMAR, Step, [LAYOUT PAINT CLIP PICK];
        36 RowGap "row-gap" row_gap: Length = Length::ZERO, Length::GRAMMAR, Smooth, [LAYOUT] Extended;
        37 ColumnGap "column-gap" column_gap: Length = Length::ZERO, Length::GRAMMAR, Smooth, [LAYOUT] Extended;
    }

    /// What the layout processor reads only of grids and their children.
    grid: GridStyle {
        110 GridTemplateColumns "grid-template-columns" grid_template_columns: GridTemplate = GridTemplate::default(),
            GridTemplate::GRAMMAR, Smooth, [LAYOUT] Extended;
        111 GridTemplateRows "grid-template-rows" grid_template_rows: GridTemplate = GridTemplate::default(),
            GridTemplate::GRAMMAR, Smooth, [LAYOUT] Extended;
        112 GridTemplateAreas "grid-template-areas" grid_template_areas: GridAreas = GridAreas::default(),
            GridAreas::GRAMMAR, Never, [LAYOUT] Extended;
        113 GridAutoColumns "grid-auto-columns" grid_auto_columns: AutoTracks = [Length::Auto].into(),
            AutoTracks::GRAMMAR, Never, [LAYOUT] Extended;
        114 GridAutoRows "grid-auto-rows" grid_auto_rows: AutoTracks = [Length::Auto].into(),
            AutoTracks::GRAMMAR, Never, [LAYOUT] Extended;
        115 GridAutoFlow "grid-auto-flow" grid_auto_flow: GridAutoFlow = GridAutoFlow::Row,
            GridAutoFlow::WORDS, Never, [LAYOUT] Extended;
        116 GridRowStart "grid-row-start" grid_row_start: GridLine = GridLine::Auto, GridLine::GRAMMAR, Never, [LAYOUT] Extended;
        117 GridRowEnd "grid-row-end" grid_row_end: GridLine = GridLine::Auto, GridLine::GRAMMAR, Never, [LAYOUT] Extended;
        118 GridColumnStart "grid-column-start" grid_column_start: GridLine = GridLine::Auto,
            GridLine::GRAMMAR, Never, [LAYOUT] Extended;
        119 GridColumnEnd "grid-column-end" grid_column_end: GridLine = GridLine::Auto,
            GridLine::GRAMMAR, Never, [LAYOUT] Extended;
        120 JustifyItems "justify-items" justify_items: Align = Align::Normal, Align::GRAMMAR, Never, [LAYOUT] Extended;
        121 JustifySelf "justify-self" justify_self: Align = Align::Auto, Align::GRAMMAR, Never, [LAYOUT] Extended;
    }

    /// How an element's own box looks, and how it clips.
    visual: VisualStyle {
        38 BackgroundColor "background-color" background_color: Color = Color::TRANSPARENT, Color::GRAMMAR, Smooth, [PAINT];
        39 BackgroundImage "background-image" background_image: Layers<StyleImage> = Layers::default(),
            Layers::<StyleImage>::GRAMMAR, Step, [PAINT];
        40 BackgroundPositionX "background-position-x" background_position_x: Layers<BackgroundPosition> =
            BackgroundPosition::CENTER.into(), Layers::X, Step, [PAINT];
        41 BackgroundPositionY "background-position-y" background_position_y: Layers<BackgroundPosition> =
            BackgroundPosition::CENTER.into(), Layers::Y, Step, [PAINT];
        42 BackgroundRepeat "background-repeat" background_repeat: Layers<BackgroundRepeat> = BackgroundRepeat::NONE.into(),
            Layers::<BackgroundRepeat>::GRAMMAR, Step, [PAINT];
        43 BackgroundSize "background-size" background_size: Layers<BackgroundSize> = BackgroundSize::STRETCH.into(),
            Layers::<BackgroundSize>::GRAMMAR, Smooth, [PAINT];
        44 BackgroundTint "-unity-background-image-tint-color" background_tint: Color = Color::WHITE,
            Color::GRAMMAR, Smooth, [PAINT];
        45 SliceTop "-unity-slice-top" slice_top: i32 = 0, INTEGER, Smooth, [PAINT];
        46 SliceRight "-unity-slice-right" slice_right: i32 = 0, INTEGER, Smooth, [PAINT];
        47 SliceBottom "-unity-slice-bottom" slice_bottom: i32 = 0, INTEGER, Smooth, [PAINT];
        48 SliceLeft "-unity-slice-left" slice_left: i32 = 0, INTEGER, Smooth, [PAINT];
        49 SliceScale "-unity-slice-scale" slice_scale: f32 = 1.0, FACTOR, Smooth, [PAINT];
        50 SliceType "-unity-slice-type" slice_type: SliceType = SliceType::Sliced, SliceType::GRAMMAR, Step, [PAINT];
        51 BorderTopColor "border-top-color" border_top_color: Color = Color::TRANSPARENT, Color::GRAMMAR, Smooth, [PAINT];
        52 BorderRightColor "border-right-color" border_right_color: Color = Color::TRANSPARENT,
            Color::GRAMMAR, Smooth, [PAINT];
        53 BorderBottomColor "border-bottom-color" border_bottom_color: Color = Color::TRANSPARENT,
            Color::GRAMMAR, Smooth, [PAINT];
        54 BorderLeftColor "border-left-color" border_left_color: Color = Color::TRANSPARENT, Color::GRAMMAR, Smooth, [PAINT];
        55 BorderTopLeftRadius "border-top-left-radius" border_top_left_radius: Length = Length::ZERO,
            Length::GRAMMAR, Smooth, [PAINT CLIP];
        56 BorderTopRightRadius "border-top-right-radius" border_top_right_radius: Length = Length::ZERO,
            Length::GRAMMAR, Smooth, [PAINT CLIP];
        57 BorderBottomRightRadius "border-bottom-right-radius" border_bottom_right_radius: Length = Length::ZERO,
            Length::GRAMMAR, Smooth, [PAINT CLIP];
        58 BorderBottomLeftRadius "border-bottom-left-radius" border_bottom_left_radius: Length = Length::ZERO,
            Length::GRAMMAR, Smooth, [PAINT CLIP];
        59 OverflowClipBox "-unity-overflow-clip-box" overflow_clip_box: OverflowClipBox = OverflowClipBox::PaddingBox,
            OverflowClipBox::GRAMMAR, Step, [CLIP];
        60 ImageType "image-type" image_type: ImageType = ImageType::Auto, ImageType::GRAMMAR, Never, [PAINT] Extended;
        61 ImagePreserveAspect "image-preserve-aspect" image_preserve_aspect: bool = false, BOOL, Never, [PAINT] Extended;
        62 ImageSpriteMesh "image-sprite-mesh" image_sprite_mesh: bool = false, BOOL, Never, [PAINT] Extended;
        63 ImageFillCenter "image-fill-center" image_fill_center: bool = true, BOOL, Never, [PAINT] Extended;
        64 ImagePixelsPerUnitMultiplier "image-pixels-per-unit-multiplier" image_pixels_per_unit_multiplier: f32 = 1.0,
            POSITIVE_NUMBER, Smooth, [PAINT] Extended;
        65 ImageFillMethod "image-fill-method" image_fill_method: FillMethod = FillMethod::Radial360,
            FillMethod::GRAMMAR, Never, [PAINT] Extended;
        66 ImageFillOrigin "image-fill-origin" image_fill_origin: FillOrigin = FillOrigin::Auto,
            FillOrigin::GRAMMAR, Never, [PAINT] Extended;
        67 ImageFillAmount "image-fill-amount" image_fill_amount: f32 = 1.0, AMOUNT, Smooth, [PAINT] Extended;
        68 ImageFillClockwise "image-fill-clockwise" image_fill_clockwise: bool = true, BOOL, Never, [PAINT] Extended;
        69 Mask "mask" mask: Mask = Mask::None, Mask::GRAMMAR, Never, [PAINT CLIP PICK] Extended;
        70 MaskImage "mask-image" mask_image: StyleImage = StyleImage::None, StyleImage::GRAMMAR, Never, [PAINT CLIP PICK] Extended;
        71 ClipPadding "clip-padding" clip_padding: ClipPadding = ClipPadding::default(),
            ClipPadding::GRAMMAR, Smooth, [CLIP] Extended;
        72 ClipSoftness "clip-softness" clip_softness: ClipSoftness = ClipSoftness::default(),
            ClipSoftness::GRAMMAR, Smooth, [CLIP] Extended;
        152 BoxShadow "box-shadow" box_shadow: List<BoxShadow> = List::default(), BoxShadow::LIST, Smooth, [PAINT CLIP] Extended;
        153 BackdropFilter "backdrop-filter" backdrop_filter: Filters = Filters::default(),
            Filters::GRAMMAR, Smooth, [PAINT PICK] Extended;
        154 OutlineStyle "outline-style" outline_style: LineStyle = LineStyle::None, LineStyle::OF_OUTLINE, Never, [PAINT CLIP] Extended;
        155 OutlineWidth "outline-width" outline_width: Length = Length::MEDIUM_LINE, Length::LINE_WIDTH, Smooth, [PAINT CLIP] Extended;
        156 OutlineColor "outline-color" outline_color: OutlineColor = OutlineColor(None), OutlineColor::GRAMMAR, Smooth, [PAINT] Extended;
        157 OutlineOffset "outline-offset" outline_offset: Length = Length::ZERO, Length::PIXELS, Smooth, [PAINT CLIP] Extended;
    }

    /// What acts on an element and its descendants together, without repainting them.
    composite: CompositeStyle {
        73 Opacity "opacity" opacity: f32 = 1.0, NUMBER, Smooth, [EFFECT];
        74 Filter "filter" filter: Filters = Filters::default(), Filters::GRAMMAR, Smooth, [EFFECT];
        75 Translate "translate" translate: Translate = Translate::NONE, Translate::GRAMMAR, Smooth, [TRANSFORM];
        76 Rotate "rotate" rotate: Rotate = Rotate::NONE, Rotate::GRAMMAR, Smooth, [TRANSFORM];
        77 Scale "scale" scale: Scale = Scale::NONE, Scale::GRAMMAR, Smooth, [TRANSFORM];
        78 TransformOrigin "transform-origin" transform_origin: TransformOrigin = TransformOrigin::CENTER,
            TransformOrigin::GRAMMAR, Smooth, [TRANSFORM];
        150 ZIndex "z-index" z_index: ZIndex = ZIndex::AUTO, ZIndex::GRAMMAR, Smooth, [ORDER PICK] Extended;
        151 Isolation "isolation" isolation: Isolation = Isolation::Auto, Isolation::GRAMMAR, Never, [ORDER PICK] Extended;
    }

    /// What an element takes from its parent unless a rule says otherwise.
    inherited: InheritedStyle {
        79 Visibility "visibility" visibility: Visibility = Visibility::Visible, Visibility::GRAMMAR, Step, [PAINT PICK];
        80 Color "color" color: Color = Color::BLACK, Color::GRAMMAR, Smooth, [PAINT];
        81 FontSize "font-size" font_size: Length = Length::Px(14.0), Length::GRAMMAR, Smooth, [TEXT];
        82 Font "-unity-font" font: AssetRef = AssetRef::NONE, AssetRef::GRAMMAR, Step, [TEXT];
        83 FontDefinition "-unity-font-definition" font_definition: AssetRef = AssetRef::NONE, AssetRef::GRAMMAR, Step, [TEXT];
        84 FontStyle "-unity-font-style" font_style: FontStyle = FontStyle::Normal, FontStyle::GRAMMAR, Step, [TEXT];
        85 TextAlign "-unity-text-align" text_align: TextAlign = TextAlign::UpperLeft, TextAlign::GRAMMAR, Step, [PAINT INK];
        86 WhiteSpace "white-space" white_space: WhiteSpace = WhiteSpace::Normal, WhiteSpace::GRAMMAR, Step, [TEXT];
        87 LetterSpacing "letter-spacing" letter_spacing: Length = Length::ZERO, Length::PIXELS, Smooth, [TEXT];
        88 WordSpacing "word-spacing" word_spacing: Length = Length::ZERO, Length::PIXELS, Smooth, [TEXT];
        89 ParagraphSpacing "-unity-paragraph-spacing" paragraph_spacing: Length = Length::ZERO, Length::PIXELS, Smooth, [TEXT];
        90 TextShadow "text-shadow" text_shadow: TextShadow = TextShadow::default(), TextShadow::GRAMMAR, Smooth, [PAINT INK];
        91 TextOutlineWidth "-unity-text-outline-width" text_outline_width: Length = Length::ZERO,
            Length::PIXELS, Smooth, [PAINT INK];
        92 TextOutlineColor "-unity-text-outline-color" text_outline_color: Color = Color::TRANSPARENT,
            Color::GRAMMAR, Smooth, [PAINT INK];
        93 TextAutoSize "-unity-text-auto-size" text_auto_size: TextAutoSize = TextAutoSize::None,
            TextAutoSize::GRAMMAR, Never, [TEXT];
        94 TextGenerator "-unity-text-generator" text_generator: TextGenerator = TextGenerator::Standard,
            TextGenerator::GRAMMAR, Never, [TEXT];
        95 EditorTextRenderingMode "-unity-editor-text-rendering-mode" editor_text_rendering_mode: EditorTextRenderingMode = EditorTextRenderingMode::Sdf,
            EditorTextRenderingMode::GRAMMAR, Never, [];
        96 Material "-unity-material" material: AssetRef = AssetRef::NONE, AssetRef::MATERIAL, Step, [];
        140 FontFamily "font-family" font_family: List<FontFamily> = List::default(), FontFamily::LIST, Step, [TEXT] Extended;
        141 FontWeight "font-weight" font_weight: FontWeight = FontWeight::Auto, FontWeight::GRAMMAR, Smooth, [TEXT] Extended;
        142 FontSlant "font-style" font_slant: FontSlant = FontSlant::Auto, FontSlant::GRAMMAR, Step, [TEXT] Extended;
        143 LineAlign "text-align" line_align: LineAlign = LineAlign::Auto, LineAlign::GRAMMAR, Step, [PAINT INK] Extended;
        144 LineHeight "line-height" line_height: LineHeight = LineHeight::Normal, LineHeight::GRAMMAR, Smooth, [TEXT] Extended;
    }

    /// How an element's own text ends when it does not fit.
    text_box: TextBoxStyle {
        97 TextOverflow "text-overflow" text_overflow: TextOverflow = TextOverflow::Clip, TextOverflow::GRAMMAR, Step, [PAINT INK];
        98 TextOverflowPosition "-unity-text-overflow-position" text_overflow_position: TextOverflowPosition = TextOverflowPosition::End,
            TextOverflowPosition::GRAMMAR, Step, [PAINT INK];
    }

    /// What shows only over time or under a pointer.
    behavior: BehaviorStyle {
        99 Cursor "cursor" cursor: Cursor = Cursor::ARROW, Cursor::GRAMMAR, Never, [];
        100 TransitionProperty "transition-property" transition_property: List<Name> = ["all"].into(),
            Name::PROPERTY_LIST, Never, [];
        101 TransitionDuration "transition-duration" transition_duration: List<Time> = [0.0].into(), Time::LIST, Never, [];
        102 TransitionDelay "transition-delay" transition_delay: List<Time> = [0.0].into(), Time::LIST, Never, [];
        103 TransitionTimingFunction "transition-timing-function" transition_timing_function: List<TimingFunction> = [Easing::Ease].into(),
            TimingFunction::LIST, Never, [];
        170 AnimationName "animation-name" animation_name: List<Name> = List::default(), ANIMATION_NAMES, Never, [] Extended;
        171 AnimationDuration "animation-duration" animation_duration: List<Time> = [0.0].into(),
            ANIMATION_DURATIONS, Never, [] Extended;
        172 AnimationTimingFunction "animation-timing-function" animation_timing_function: List<TimingFunction> = [Easing::Ease].into(),
            TimingFunction::LIST, Never, [] Extended;
        173 AnimationDelay "animation-delay" animation_delay: List<Time> = [0.0].into(), Time::LIST, Never, [] Extended;
        174 AnimationIterationCount "animation-iteration-count" animation_iteration_count: List<IterationCount> = [1.0].into(),
            IterationCount::LIST, Never, [] Extended;
        175 AnimationDirection "animation-direction" animation_direction: List<AnimationDirection> = [AnimationDirection::Normal].into(),
            ANIMATION_DIRECTIONS, Never, [] Extended;
        176 AnimationFillMode "animation-fill-mode" animation_fill_mode: List<FillMode> = [FillMode::None].into(),
            FILL_MODES, Never, [] Extended;
        177 AnimationPlayState "animation-play-state" animation_play_state: List<PlayState> = [PlayState::Running].into(),
            PLAY_STATES, Never, [] Extended;
    }
}
