// Package store keeps jobs as D-2 says.
package store
