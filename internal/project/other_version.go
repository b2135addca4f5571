package project

// ReadOther is ReadAgain for a version of the project that is in another folder.
func (f *Folder) ReadOther(root string) *Folder {
	other := f.ReadAgain(disk(root))
	other.Root = root
	return other
}
