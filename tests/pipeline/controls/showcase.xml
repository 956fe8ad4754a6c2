<!-- The controls with each of their optional parts and classes. -->
<TabView name="tabs" class="shown" reorderable="true">
    <Tab label="One" closeable="true" /><Tab icon-image="unity-theme://tick" />
</TabView>
<TreeView name="tree" class="shown" auto-expand="true" reorderable="true" />
<MultiColumnListView name="table" class="shown" item-count="2" sorting-mode="Default">
    <Columns><Column name="a" title="A" width="90" /><Column name="b" width="90" /></Columns>
    <SortColumnDescriptions>
        <SortColumnDescription column-name="a" /><SortColumnDescription column-name="b" direction="Descending" />
    </SortColumnDescriptions>
</MultiColumnListView>
<Slider name="slider" fill="true" show-input-field="true" />
<MinMaxSlider name="range" low-limit="0" high-limit="20" />
<DropdownField name="menu" choices="a,,b" />

<ListView class="shown" item-count="0" show-border="true" show-alternating-row-backgrounds="All" />
<ListView class="shown" item-count="2" reorderable="true" reorder-mode="Animated" show-foldout-header="true"
          show-add-remove-footer="true" />
<ScrollView mode="Horizontal" />
<TwoPaneSplitView orientation="Vertical" />
<Button icon-image="unity-theme://tick" enabled="false" />
<ToggleButtonGroup><Button /><Button /><Button /></ToggleButtonGroup>
<ToggleButtonGroup><Button /></ToggleButtonGroup>
<RadioButtonGroup choices="a" />
<GroupBox text="A" />
<HelpBox message-type="Info" /><HelpBox message-type="Warning" /><HelpBox message-type="Error" />
<Foldout text="A"><Foldout><Foldout><Foldout><Foldout><Foldout /></Foldout></Foldout></Foldout></Foldout></Foldout>
<TextField multiline="true" placeholder-text="A" />
<TextField multiline="true" vertical-scroller-visibility="Auto" />
<TextField multiline="true" vertical-scroller-visibility="Auto" style="white-space: normal" />
