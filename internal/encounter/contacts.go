package encounter

import (
	"cmp"
	"slices"
)

// A Contact is a particle that touches one ball, or a liquid as a whole. Snapshots hold it under these keys.
type Contact struct {
	ID       uint64 `key:"id"`
	Material uint16 `key:"material"` // Of the partner.
	Ball     uint64 `key:"ball"`     // The partner's id, or 0 for a liquid.
}

// ContactOf returns the contact of a particle with a partner.
func ContactOf(body, partner *Body) Contact {
	contact := Contact{ID: body.ID, Material: partner.Material}
	if partner.Form == Ball {
		contact.Ball = partner.ID
	}
	return contact
}

func compareContacts(a, b Contact) int {
	if a.ID != b.ID {
		return cmp.Compare(a.ID, b.ID)
	}
	return cmp.Or(cmp.Compare(a.Material, b.Material), cmp.Compare(a.Ball, b.Ball))
}

// Sorted puts contacts in the order that [Contacts.Begin] needs, without repeats.
func Sorted(contacts []Contact) []Contact {
	slices.SortFunc(contacts, compareContacts)
	return slices.Compact(contacts)
}

// Contacts follows the contacts through one step.
type Contacts struct {
	last, next []Contact
	begun      map[Contact]uint64 // Those of this step, and the id of the partner that began each.
	order      []Contact          // The keys of begun, as they came.
}

// Begin starts a step from the contacts that the last one ended with.
func (c *Contacts) Begin(last []Contact) {
	if c.begun == nil {
		c.begun = map[Contact]uint64{}
	}
	clear(c.begun)
	c.last = last
	c.next = c.next[:0]
	c.order = c.order[:0]
}

// End appends the contacts that the step ends with.
func (c *Contacts) End(contacts []Contact) []Contact { return append(contacts, Sorted(c.next)...) }

// Reach notes that a particle lived to have an encounter, so that the contact goes on if it changes material.
// It reports whether the partner has had the same encounter from its side.
func (c *Contacts) Reach(body *Body, e *Encounter) (mutual bool) {
	c.begun[e.Contact] = e.Partner.ID
	c.order = append(c.order, e.Contact)
	other, found := c.begun[ContactOf(&e.Partner, body)]
	return found && other == body.ID
}

// Forget drops the contacts of the latest particle, whose birth has failed, since another will get its id.
func (c *Contacts) Forget(id uint64) {
	for n := len(c.next); n > 0 && c.next[n-1].ID == id; n-- {
		c.next = c.next[:n-1]
	}
	for n := len(c.order); n > 0 && c.order[n-1].ID == id; n-- {
		delete(c.begun, c.order[n-1])
		c.order = c.order[:n-1]
	}
}

func (c *Contacts) had(contact Contact) bool {
	_, found := slices.BinarySearchFunc(c.last, contact, compareContacts)
	if !found {
		_, found = c.begun[contact]
	}
	return found
}
