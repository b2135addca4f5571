package bundle

// The fields of each table in gasb.fbs, in its order. A test has flatc read what these write.

const (
	columnName = iota
	columnDescription
	columnType
	columnList
	columnOptional
	columnWords
	columnTo
	columnFields
	columnInts
	columnFloats
	columnCodes
	columnEnds
	columnNulls
	columnTypeName
	columnNumbers
	columnWordDescriptions
	columnSlots
)

const (
	tableName = iota
	tableDescription
	tableRows
	tableKey
	tableColumns
	tableTypeName
	tableSingle
	tableSlots
)

const (
	bundleVersion = iota
	bundleTexts
	bundleTextEnds
	bundleTables
	bundleGroup
	bundleSlots
)
